package freyalab.ch00.sampling;

import freyalab.token.Sampling;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The task's definition of the chances, one stage after the other. */
final class ExpectedChances {
    private ExpectedChances() {}

    /** @param actual ranks the tokens that tie, because the task leaves their order free */
    static double[] of(Step step, double topP, double[] actual) {
        Sampling settings = step.settings();
        double[] scores = step.logitArray();
        for (int token : step.written().stream().distinct().toList()) {
            scores[token] -= settings.presencePenalty()
                    + settings.frequencyPenalty() * Collections.frequency(step.written(), token);
        }
        List<Integer> ranked = IntStream.range(0, scores.length)
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(token -> -scores[token])
                        .thenComparingDouble(token -> -actual[token]))
                .toList();
        int best = ranked.get(0);
        double[] chances = new double[scores.length];
        if (settings.temperature() == 0) {
            chances[best] = 1;
            return chances;
        }
        Arrays.setAll(chances, token -> Math.exp((scores[token] - scores[best]) / settings.temperature()));
        keep(settings.topK() == 0 ? ranked.size() : settings.topK(), ranked, chances);
        if (settings.topP() < 1) {
            int count = 1;
            for (double sum = chances[best]; sum < topP && count < ranked.size(); count++) {
                sum += chances[ranked.get(count)];
            }
            keep(count, ranked, chances);
        }
        return chances;
    }

    /** Shares all of the probability among the first tokens. */
    private static void keep(int count, List<Integer> ranked, double[] chances) {
        ranked.stream().skip(count).forEach(token -> chances[token] = 0);
        double total = Arrays.stream(chances).sum();
        Arrays.setAll(chances, token -> chances[token] / total);
    }
}
