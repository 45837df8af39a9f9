package freyalab.kit.token;

import com.knuddels.jtokkit.api.EncodingType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntBiFunction;

/** A very small language model. It counts which token followed the last two in its training text. */
public final class NgramModel {
    public static final String SAMPLE_TEXT = """
             The agent reads the question. The agent calls a tool. The tool returns a result. The agent reads the \
            result. The agent calls the model. The model writes one token. The agent reads the mail. The agent waits \
            for the user. The user asks a question. The agent reads a file. The agent calls a tool again. The agent \
            writes the answer. The agent waits. The agent reads the clock.""";

    /** The weights of contexts of zero, one and two tokens. The shorter ones give every token a chance above 0. */
    private static final double[] WEIGHTS = {0.02, 0.18, 0.8};

    private final Tokens tokens = new Tokens(EncodingType.CL100K_BASE);
    /** The tokens of the training text. Everywhere else in this class, a token is an index into this list. */
    private final List<Integer> vocabulary;

    private final Map<List<Integer>, List<Integer>> followers = new HashMap<>();

    public NgramModel(String trainingText) {
        vocabulary = tokens.of(trainingText).stream().distinct().toList();
        List<Integer> text = read(trainingText);
        for (int at = 0; at < text.size(); at++) {
            for (int length = 0; length < WEIGHTS.length && length <= at; length++) {
                followers
                        .computeIfAbsent(text.subList(at - length, at), context -> new ArrayList<>())
                        .add(text.get(at));
            }
        }
    }

    /** A score for each token: the logarithm of how often it came after the prompt's last tokens. */
    public double[] logits(String prompt) {
        return logits(read(prompt));
    }

    /**
     * Generates text: scores the tokens, draws one, appends it, and repeats.
     *
     * @param sampler draws a token, given the logits and the tokens written so far
     */
    public String write(String prompt, ToIntBiFunction<double[], List<Integer>> sampler, int count) {
        var context = new ArrayList<>(read(prompt));
        var written = new ArrayList<Integer>();
        for (int i = 0; i < count; i++) {
            int token = sampler.applyAsInt(logits(context), List.copyOf(written));
            context.add(token);
            written.add(token);
        }
        return tokens.text(written.stream().map(vocabulary::get).toList());
    }

    public String label(int token) {
        return tokens.label(vocabulary.get(token));
    }

    private double[] logits(List<Integer> context) {
        double[] shares = new double[vocabulary.size()];
        for (int length = 0; length < WEIGHTS.length && length <= context.size(); length++) {
            List<Integer> end = context.subList(context.size() - length, context.size());
            List<Integer> seen = followers.getOrDefault(end, List.of());
            for (int token : seen) {
                shares[token] += WEIGHTS[length] / seen.size();
            }
        }
        return Arrays.stream(shares).map(Math::log).toArray();
    }

    /** A token that it has never seen becomes -1, which nothing has ever followed. */
    private List<Integer> read(String text) {
        return tokens.of(text).stream().map(vocabulary::indexOf).toList();
    }
}
