package freyalab.ch00.sampling;

import freyalab.token.Sampling;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A second right solution. It removes the least likely tokens one by one, and draws a number for each token. */
public final class QueueSampler implements Sampler {
    private final Sampling settings;
    private final RandomGenerator random;

    public QueueSampler(Sampling settings, RandomGenerator random) {
        this.settings = settings;
        this.random = random;
    }

    @Override
    public double[] probabilities(double[] logits, List<Integer> written) {
        double[] scores = IntStream.range(0, logits.length)
                .mapToDouble(token -> logits[token] - penalty(Collections.frequency(written, token)))
                .toArray();
        double best = Arrays.stream(scores).max().orElseThrow();
        double[] weights = Arrays.stream(scores)
                .map(score -> score == best ? 1 : Math.exp((score - best) / settings.temperature()))
                .toArray();
        var worstFirst = new PriorityQueue<Integer>(Comparator.comparingDouble(token -> scores[token]));
        IntStream.range(0, scores.length).forEach(worstFirst::add);
        int topK = settings.temperature() == 0 ? 1 : settings.topK();
        while (topK > 0 && worstFirst.size() > topK) {
            weights[worstFirst.remove()] = 0;
        }
        double spare = (1 - settings.topP()) * Arrays.stream(weights).sum();
        while (worstFirst.size() > 1 && weights[worstFirst.element()] <= spare) {
            spare -= weights[worstFirst.element()];
            weights[worstFirst.remove()] = 0;
        }
        double total = Arrays.stream(weights).sum();
        return Arrays.stream(weights).map(weight -> weight / total).toArray();
    }

    @Override
    public int next(double[] logits, List<Integer> written) {
        double[] chances = probabilities(logits, written);
        int chosen = -1;
        double seen = 0;
        // Reservoir sampling: a token replaces the choice so far with its share of the chances so far.
        for (int token = 0; token < chances.length; token++) {
            seen += chances[token];
            if (chances[token] > 0 && random.nextDouble() < chances[token] / seen) {
                chosen = token;
            }
        }
        return chosen;
    }

    private double penalty(int times) {
        return times == 0 ? 0 : settings.presencePenalty() + times * settings.frequencyPenalty();
    }
}
