package freyalab.ch00.sampling;

import freyalab.token.Sampling;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** All that decides one choice of a token. */
record Step(Sampling settings, List<Double> logits, List<Integer> written) {
    private static final int MOST_SHOWN = 12;

    static Step of(Sampling settings, double... logits) {
        return new Step(settings, Arrays.stream(logits).boxed().toList(), List.of());
    }

    Step after(Integer... tokens) {
        return new Step(settings, logits, List.of(tokens));
    }

    double[] logitArray() {
        return logits.stream().mapToDouble(Double::doubleValue).toArray();
    }

    @Override
    public String toString() {
        var facts = new ArrayList<>(List.of("logits " + show(logits), "temperature " + settings.temperature()));
        if (settings.topK() != 0) {
            facts.add("top-k " + settings.topK());
        }
        if (settings.topP() != 1) {
            facts.add("top-p " + BigDecimal.valueOf(settings.topP()).toPlainString());
        }
        if (!written.isEmpty()) {
            facts.add("written " + show(written));
            facts.add("presence penalty " + settings.presencePenalty());
            facts.add("frequency penalty " + settings.frequencyPenalty());
        }
        return String.join(", ", facts);
    }

    static String show(List<?> values) {
        return values.size() <= MOST_SHOWN
                ? values.toString()
                : values.subList(0, MOST_SHOWN) + " and " + (values.size() - MOST_SHOWN) + " more";
    }
}
