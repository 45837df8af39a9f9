package freyalab.ch04.structuredoutput;

import freyalab.kit.token.NgramModel;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A tiny model that answers with a scope, and constrained decoding for it. */
public final class MaskedModel {
    /** Every scope that the model can spell. */
    public static final List<String> SCOPES = List.of("workspace", "root", "all", "src", "doc");

    private static final String PROMPT = "Reply:\n";
    private static final String BEFORE_SCOPE = "{\"scope\": \"";

    /** Of ten replies, six say workspace, three root and one all. The last two scopes occur only outside a reply. */
    private static final String TRAINING_TEXT = example("", "workspace").repeat(4)
            + example("Sure! ", "workspace").repeat(2)
            + example("", "root").repeat(2)
            + example("Sure! ", "root")
            + example("", "all")
            + "src\ndoc\n";

    public record Token(String text, double free, double masked) {}

    /** The likeliest tokens after {@code written}, and all that the mask allows. */
    public record Step(String written, List<Token> tokens) {}

    private final NgramModel model = new NgramModel(TRAINING_TEXT);

    /** The grammar. A real server compiles the schema to an automaton, because it cannot list every valid reply. */
    private final List<String> validReplies;

    public MaskedModel(List<String> allowedScopes) {
        validReplies = allowedScopes.stream().map(MaskedModel::line).toList();
    }

    /** The two places where the mask matters: the first token, and the value. */
    public List<Step> steps() {
        return List.of(step(""), step(BEFORE_SCOPE));
    }

    public String reply(boolean masked, Random random) {
        String text = model.write(
                PROMPT,
                (logits, tokens) -> {
                    String written = tokens.stream().map(model::label).collect(Collectors.joining());
                    boolean constrained = masked && !written.contains("\n");
                    return draw(softmax(constrained ? mask(logits, written) : logits), random);
                },
                12);
        return text.split("\n", -1)[0];
    }

    /** Takes every chance from a token with which the reply could no longer become valid. */
    private double[] mask(double[] logits, String written) {
        return IntStream.range(0, logits.length)
                .mapToDouble(token -> {
                    String longer = written + model.label(token);
                    boolean allowed = validReplies.stream().anyMatch(reply -> reply.startsWith(longer));
                    return allowed ? logits[token] : Double.NEGATIVE_INFINITY;
                })
                .toArray();
    }

    private Step step(String written) {
        double[] logits = model.logits(PROMPT + written);
        double[] free = softmax(logits);
        double[] masked = softmax(mask(logits, written));
        List<Token> tokens = IntStream.range(0, logits.length)
                .mapToObj(token -> new Token(model.label(token), free[token], masked[token]))
                .filter(token -> token.free() > 0.05 || token.masked() > 0)
                .sorted(Comparator.comparingDouble(Token::free).reversed())
                .toList();
        return new Step(written, tokens);
    }

    private static double[] softmax(double[] logits) {
        double sum = Arrays.stream(logits).map(Math::exp).sum();
        return Arrays.stream(logits).map(logit -> Math.exp(logit) / sum).toArray();
    }

    private static int draw(double[] chances, Random random) {
        double left = random.nextDouble();
        int drawn = 0;
        for (int token = 0; token < chances.length && left >= 0; token++) {
            drawn = chances[token] > 0 ? token : drawn;
            left -= chances[token];
        }
        return drawn;
    }

    private static String example(String preamble, String scope) {
        return PROMPT + preamble + line(scope);
    }

    private static String line(String scope) {
        return BEFORE_SCOPE + scope + "\"}\n";
    }
}
