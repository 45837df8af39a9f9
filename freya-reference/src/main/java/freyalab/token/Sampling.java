package freyalab.token;

import freyalab.support.FreyaException;
import freyalab.support.LabOnly;

/**
 * The settings that steer the choice of the next token.
 *
 * @param temperature divides the logits; 0 always takes the likeliest token
 * @param topK keeps only so many of the likeliest tokens; 0 keeps all
 * @param topP then keeps the fewest likeliest tokens that hold this share of what is left; 1 keeps all
 * @param presencePenalty is taken once from the logit of a token that has been written
 * @param frequencyPenalty is taken from it for each time that it has been written
 */
@LabOnly
public record Sampling(double temperature, int topK, double topP, double presencePenalty, double frequencyPenalty) {
    /** The model's own probabilities, unchanged. */
    public static final Sampling PLAIN = new Sampling(1, 0, 1, 0, 0);

    public Sampling {
        require(temperature >= 0 && Double.isFinite(temperature), "temperature must be 0 or more", temperature);
        require(topK >= 0, "top-k must be 0 or more", topK);
        require(topP > 0 && topP <= 1, "top-p must be above 0 and at most 1", topP);
        require(Double.isFinite(presencePenalty), "the presence penalty must be a number", presencePenalty);
        require(Double.isFinite(frequencyPenalty), "the frequency penalty must be a number", frequencyPenalty);
    }

    public Sampling withTemperature(double temperature) {
        return new Sampling(temperature, topK, topP, presencePenalty, frequencyPenalty);
    }

    public Sampling withTopK(int topK) {
        return new Sampling(temperature, topK, topP, presencePenalty, frequencyPenalty);
    }

    public Sampling withTopP(double topP) {
        return new Sampling(temperature, topK, topP, presencePenalty, frequencyPenalty);
    }

    public Sampling withPenalties(double presence, double frequency) {
        return new Sampling(temperature, topK, topP, presence, frequency);
    }

    private static void require(boolean valid, String rule, Number value) {
        if (!valid) {
            throw new FreyaException(rule + ", not " + value);
        }
    }
}
