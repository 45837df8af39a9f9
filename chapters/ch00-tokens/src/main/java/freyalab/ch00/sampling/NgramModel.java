package freyalab.ch00.sampling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The smallest thing that is a language model: it counts which token followed the last two in its training text. */
public final class NgramModel {
    /** How far the last zero, one and two tokens are trusted. The shorter contexts leave no token impossible. */
    private static final double[] WEIGHTS = {0.02, 0.18, 0.8};

    private final Map<List<Integer>, List<Integer>> followers = new HashMap<>();
    private final int vocabularySize;

    /** @param text tokens, numbered from 0 with none left out */
    public NgramModel(List<Integer> text) {
        vocabularySize = (int) text.stream().distinct().count();
        for (int at = 0; at < text.size(); at++) {
            for (int length = 0; length < WEIGHTS.length && length <= at; length++) {
                followers
                        .computeIfAbsent(List.copyOf(text.subList(at - length, at)), context -> new ArrayList<>())
                        .add(text.get(at));
            }
        }
    }

    /** A score for each token: the logarithm of how often it came after the end of this context. */
    public double[] logits(List<Integer> context) {
        double[] shares = new double[vocabularySize];
        for (int length = 0; length < WEIGHTS.length && length <= context.size(); length++) {
            List<Integer> seen =
                    followers.getOrDefault(context.subList(context.size() - length, context.size()), List.of());
            for (int token : seen) {
                shares[token] += WEIGHTS[length] / seen.size();
            }
        }
        return Arrays.stream(shares).map(Math::log).toArray();
    }
}
