package ch00.sampling;

import freyalab.ch00.sampling.Sampler;
import freyalab.token.Sampling;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** Softmax with a temperature, just as the formula is printed. */
public final class MySampler implements Sampler {
    private final Sampling settings;
    private final RandomGenerator random;

    public MySampler(Sampling settings, RandomGenerator random) {
        this.settings = settings;
        this.random = random;
    }

    @Override
    public double[] probabilities(double[] logits, List<Integer> written) {
        double[] weights = Arrays.stream(logits)
                .map(logit -> Math.exp(logit / settings.temperature()))
                .toArray();
        double total = Arrays.stream(weights).sum();
        return Arrays.stream(weights).map(weight -> weight / total).toArray();
    }

    @Override
    public int next(double[] logits, List<Integer> written) {
        double[] chances = probabilities(logits, written);
        double draw = random.nextDouble();
        for (int token = 0; token < chances.length - 1; token++) {
            draw -= chances[token];
            if (draw < 0) {
                return token;
            }
        }
        return chances.length - 1;
    }
}
