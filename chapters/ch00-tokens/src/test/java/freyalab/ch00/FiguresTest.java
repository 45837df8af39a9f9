package freyalab.ch00;

import static com.knuddels.jtokkit.api.EncodingType.CL100K_BASE;
import static com.knuddels.jtokkit.api.EncodingType.O200K_BASE;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.ch00.sampling.TokenChances;
import freyalab.ch00.stableprefix.ContextMath;
import freyalab.kit.token.NgramModel;
import freyalab.kit.token.Tokens;
import freyalab.token.BpeTokenCounter;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The lesson's figures that no contract checks. */
class FiguresTest {
    @Test
    void theEnglishGreetingIsTwelveTokensInO200kToo() {
        assertThat(new BpeTokenCounter(O200K_BASE).count("Hello, World! Welcome to the world of AI Agents."))
                .isEqualTo(12);
    }

    @Test
    void aCutKeepsAWordThatFitsThoughAStartOfItDoesNot() {
        var counter = new BpeTokenCounter(CL100K_BASE);
        assertThat(counter.count("strawberr")).isGreaterThan(3);
        assertThat(counter.truncate("strawberry 3.11 0xDEADBEEF", 3)).isEqualTo("strawberry");
        assertThat(counter.truncate("strawberry", 3)).isEqualTo("strawberry");
    }

    @Test
    void anEmojiIsTwoTokensOfTwoBytesInCl100k() {
        var tokens = new Tokens(CL100K_BASE);
        assertThat(tokens.of("🙂")).map(tokens::label).containsExactly("<F0 9F>", "<99 82>");
    }

    @Test
    void eightThousandTokensTakeAGigabyteOfKvCache() {
        assertThat(ContextMath.kvBytes(32, 8, 128, 8_000, 2)).isEqualTo(1_048_576_000L);
    }

    @Test
    void tenTurnsOfHundredTokenMessagesSendTenThousandTokens() {
        assertThat(IntStream.rangeClosed(1, 10)
                        .mapToLong(turn -> ContextMath.sentInTurn(turn, 100))
                        .sum())
                .isEqualTo(10_000);
    }

    @Test
    void threeTokensFillSixAttentionCells() {
        assertThat(ContextMath.attentionCells(3)).isEqualTo(6);
    }

    @Test
    void theNgramModelTrustsTwoTokensOfContextOverOne() {
        var model = new NgramModel(" a b c x b d x b d");
        assertThat(new TokenChances(model, " a b").candidates()).startsWith(" c", " d");
        assertThat(new TokenChances(model, " unseen b").candidates()).startsWith(" d", " c");
    }
}
