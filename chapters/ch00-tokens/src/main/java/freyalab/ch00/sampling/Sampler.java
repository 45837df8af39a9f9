package freyalab.ch00.sampling;

import java.util.List;

/**
 * Chooses the next token. A token is an index into the logits, and {@code written} holds the tokens so far. Neither
 * method changes its arguments.
 */
public interface Sampler {
    /** Each token's chance of coming next. The chances add up to 1. */
    double[] probabilities(double[] logits, List<Integer> written);

    /** Draws one token by those chances, and never one whose chance is 0. */
    int next(double[] logits, List<Integer> written);
}
