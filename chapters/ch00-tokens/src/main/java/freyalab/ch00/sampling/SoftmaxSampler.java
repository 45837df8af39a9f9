package freyalab.ch00.sampling;

import freyalab.support.FreyaException;
import freyalab.token.Sampling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Chooses the next token from a model's logits: penalties, temperature, top-k, top-p, and then one draw. */
public final class SoftmaxSampler {
    // 0.5 + 0.3 must count as reaching 0.8, however the sum was rounded.
    private static final double ROUNDING = 1e-12;

    private final Sampling settings;
    private final RandomGenerator random;

    public SoftmaxSampler(Sampling settings, RandomGenerator random) {
        this.settings = settings;
        this.random = random;
    }

    /**
     * Each token's chance of coming next. The chances add up to 1.
     *
     * @param logits a score for each token; negative infinity forbids it
     * @param written the tokens so far, as indexes into the logits
     */
    public double[] probabilities(double[] logits, List<Integer> written) {
        double[] scores = penalised(logits, written);
        List<Integer> ranked = IntStream.range(0, scores.length)
                .boxed()
                .sorted(Comparator.comparingDouble(token -> -scores[token]))
                .toList();
        if (settings.temperature() == 0) {
            return softmax(scores, ranked.subList(0, 1), 1);
        }
        int topK = settings.topK() == 0 ? ranked.size() : Math.min(settings.topK(), ranked.size());
        List<Integer> kept = ranked.subList(0, topK);
        double[] chances = softmax(scores, kept, settings.temperature());
        return settings.topP() == 1 ? chances : softmax(scores, nucleus(kept, chances), settings.temperature());
    }

    /** Draws one token. A generator with the same seed gives the same tokens. */
    public int next(double[] logits, List<Integer> written) {
        double[] upTo = probabilities(logits, written);
        for (int i = 1; i < upTo.length; i++) {
            upTo[i] += upTo[i - 1];
        }
        double draw = random.nextDouble(upTo[upTo.length - 1]);
        int token = 0;
        while (upTo[token] <= draw) {
            token++;
        }
        return token;
    }

    private double[] penalised(double[] logits, List<Integer> written) {
        if (!Double.isFinite(Arrays.stream(logits).max().orElse(Double.NaN))) {
            throw new FreyaException("the logits must be numbers, and must allow at least one token");
        }
        double[] scores = logits.clone();
        written.forEach(token -> scores[token] -= settings.frequencyPenalty());
        Set.copyOf(written).forEach(token -> scores[token] -= settings.presencePenalty());
        return scores;
    }

    /** The likeliest tokens up to and including the one that reaches top-p. */
    private List<Integer> nucleus(List<Integer> ranked, double[] chances) {
        var kept = new ArrayList<Integer>();
        double share = 0;
        for (int token : ranked) {
            kept.add(token);
            share += chances[token];
            if (share >= settings.topP() - ROUNDING) {
                break;
            }
        }
        return kept;
    }

    /** Shares all of the probability among the ranked tokens. */
    private static double[] softmax(double[] scores, List<Integer> ranked, double temperature) {
        // Only differences matter. Measured from the best score no exponent is above 0, so none overflows.
        double best = scores[ranked.get(0)];
        double[] weights = new double[scores.length];
        ranked.forEach(token -> weights[token] = Math.exp((scores[token] - best) / temperature));
        double total = Arrays.stream(weights).sum();
        return Arrays.stream(weights).map(weight -> weight / total).toArray();
    }
}
