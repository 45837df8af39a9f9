package freyalab.ch00.tokencount;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Text;
import freyalab.kit.token.Tokens;
import freyalab.token.TokenCounter;
import java.util.ArrayList;
import java.util.List;

/**
 * A text's tokens in one vocabulary, and each counter's estimate of them.
 *
 * @param tokens only the first 60
 */
public record Tokenization(String vocabulary, int count, List<Token> tokens, List<Estimate> estimates) {
    public record Token(int id, String label, String hex) {}

    /** One version's count of the text, and what it keeps within the budget, with that part's real count. */
    public record Estimate(String version, int count, String kept, int keptTokens) {}

    public static Tokenization of(
            String text, EncodingType vocabulary, List<Version<TokenCounter>> versions, int budget) {
        var tokens = new Tokens(vocabulary);
        List<Integer> ids = tokens.of(text);
        List<Token> first = ids.stream()
                .limit(60)
                .map(id -> new Token(id, tokens.label(id), Text.hex(tokens.bytes(List.of(id)))))
                .toList();
        var estimates = new ArrayList<Estimate>();
        for (Version<TokenCounter> version : versions) {
            TokenCounter counter = version.create(vocabulary);
            // Half a character cannot be encoded, and a reader would see U+FFFD in its place.
            String kept = counter.truncate(text, budget).replaceAll("\\p{Cs}", "\uFFFD");
            estimates.add(new Estimate(
                    version.name(), counter.count(text), kept, tokens.of(kept).size()));
        }
        return new Tokenization(vocabulary.getName(), ids.size(), first, estimates);
    }

    /** Such as {@code "Hi|!|<F0 9F>|<99 82>"}. */
    public String boundaries() {
        String pieces = String.join("|", tokens.stream().map(Token::label).toList());
        return Text.quote(pieces) + (count > tokens.size() ? " …" : "");
    }
}
