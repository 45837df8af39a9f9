package freyalab.ch00.tokencount;

import static com.knuddels.jtokkit.api.EncodingType.CL100K_BASE;
import static com.knuddels.jtokkit.api.EncodingType.O200K_BASE;
import static freyalab.kit.text.Text.quote;
import static freyalab.kit.text.Text.shorten;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.Smallest;
import freyalab.kit.lab.Version;
import freyalab.token.TokenCounter;
import java.util.List;
import java.util.Random;

@Contract
record TokenCountContract(Version<TokenCounter> counters, Random random) {
    private static final String ENGLISH = "Hello, World! Welcome to the world of AI Agents.";
    private static final String CHINESE = "你好，世界！欢迎来到智能体的物理世界。";
    private static final List<String> PIECES =
            List.of(" tide", " Agent", "智能体", "潮", "。", "🙂", "🌊", "𠮷", "31415", "{\"id\":", " Привет", "é");
    /** One character can take four tokens, and a cut may have to give up a token on either side of it. */
    private static final int SLACK = 5;

    @Rule(number = 1, id = "english", says = "Plain English is counted to within a quarter, and no text as 0.")
    void english() {
        for (EncodingType vocabulary : List.of(CL100K_BASE, O200K_BASE)) {
            TokenCounter counter = counters.create(vocabulary);
            assertCounts(counter, vocabulary, "", 0);
            assertThat(counter.count(ENGLISH))
                    .withFailMessage("%s is 12 tokens, but was counted as %d", quote(ENGLISH), counter.count(ENGLISH))
                    .isBetween(9, 15);
        }
    }

    @Rule(number = 2, id = "chinese", says = "Chinese is counted exactly, in the vocabulary that was asked for.")
    void chinese() {
        assertCounts(counters.create(CL100K_BASE), CL100K_BASE, CHINESE, 24);
        assertCounts(counters.create(O200K_BASE), O200K_BASE, CHINESE, 13);
    }

    @Rule(number = 3, id = "any-text", says = "Hashes, numbers, JSON and emoji are counted exactly too.")
    void anyText() {
        TokenCounter counter = counters.create(CL100K_BASE);
        assertCounts(counter, CL100K_BASE, "0123456789abcdef".repeat(64), 320);
        assertCounts(counter, CL100K_BASE, ENGLISH, 12);
        for (int i = 0; i < 30; i++) {
            List<String> pieces = Smallest.failing(
                    pieces(), some -> counter.count(String.join("", some)) != really(String.join("", some)));
            String text = String.join("", pieces);
            assertCounts(counter, CL100K_BASE, text, really(text));
        }
    }

    @Rule(number = 4, id = "special-tokens", says = "A user who types <|endoftext|> has typed ordinary text.")
    void specialTokens() {
        TokenCounter counter = counters.create(CL100K_BASE);
        for (String text : List.of("<|endoftext|>", "What is <|fim_prefix|>?" + String.join("", pieces()))) {
            try {
                assertCounts(counter, CL100K_BASE, text, really(text));
                counter.truncate(text, 3);
            } catch (UnsupportedOperationException e) {
                fail("%s made the tokenizer throw: %s", quote(text), e.getMessage());
            }
        }
    }

    @Rule(number = 5, id = "whole-characters", says = "A cut text is a start of the original, in whole characters.")
    void wholeCharacters() {
        TokenCounter counter = counters.create(CL100K_BASE);
        for (String text : List.of("Hi!🙂", "🙂", CHINESE, String.join("", pieces()), String.join("", pieces()))) {
            for (int budget = 0; budget <= really(text); budget++) {
                String kept = counter.truncate(text, budget);
                if (kept.contains("\uFFFD") || !UTF_8.newEncoder().canEncode(kept)) {
                    fail("%s, which ends in half a character", cut(text, budget, kept));
                }
                if (!text.startsWith(kept)) {
                    fail("%s, which is not how the text starts", cut(text, budget, kept));
                }
            }
        }
    }

    @Rule(number = 6, id = "fits-budget", says = "A cut text fits its budget, and little more is cut than must be.")
    void fitsBudget() {
        TokenCounter counter = counters.create(CL100K_BASE);
        for (String text : List.of(CHINESE, ENGLISH, String.join("", pieces()), String.join("", pieces()))) {
            for (int budget = 0; budget <= really(text) + 1; budget++) {
                // The previous rule already checks for a damaged last character.
                String kept = counter.truncate(text, budget).replace("\uFFFD", "");
                if (really(kept) > budget) {
                    fail("%s, which is %d tokens: over the budget", cut(text, budget, kept), really(kept));
                }
                if (budget >= really(text) ? !kept.equals(text) : really(kept) < budget - SLACK) {
                    fail("%s, though more would fit", cut(text, budget, kept));
                }
            }
        }
    }

    private static void assertCounts(TokenCounter counter, EncodingType vocabulary, String text, int expected) {
        int counted = counter.count(text);
        if (counted != expected) {
            fail(
                    "%s is %d tokens in %s, but was counted as %d",
                    quote(shorten(text, 50)), expected, vocabulary.getName(), counted);
        }
    }

    private static String cut(String text, int budget, String kept) {
        return quote(text) + " cut to a budget of " + budget + " gave " + quote(kept);
    }

    private static int really(String text) {
        return new Tokens(CL100K_BASE).of(text).size();
    }

    private List<String> pieces() {
        return random.ints(8, 0, PIECES.size()).mapToObj(PIECES::get).toList();
    }
}
