package freyalab.token;

import static org.assertj.core.api.Assertions.assertThat;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.EncodingType;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What the token-count lab's contract leaves out: long text, and the size of whole requests. */
class BpeTokenCounterTest {
    private static final List<String> PIECES = List.of(
            "tide", "Don", "'t", "'S", " ", "  ", "\n", "\r\n", "1234", "½", "智能体", "，", "🙂", "e\u0301", "/", "𠮷");

    private final TokenCounter counter = new BpeTokenCounter(EncodingType.CL100K_BASE);
    private final RequestSize size = new RequestSize(counter);

    @Test
    void countingInSlicesGivesTheCountOfTheWhole() {
        String text = mixed(new Random(1), 200_000);
        var whole = Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.CL100K_BASE);
        assertThat(counter.count(text)).isEqualTo(whole.countTokensOrdinary(text));
    }

    @Test
    void aRunLongerThanASliceIsNotCutInsideACharacter() {
        assertThat(counter.count("!" + "🙂".repeat(25_000))).isEqualTo(1 + 25_000 * counter.count("🙂"));
    }

    @Test
    void aTextThatFitsStaysWholeThoughAStartOfItDoesNotFit() {
        assertThat(new BpeTokenCounter(EncodingType.O200K_BASE).truncate(" strawberry don't", 2))
                .isEqualTo(" strawberry don't");
    }

    @Test
    void theUpperBoundIsNeverBelowTheSize() {
        var random = new Random(2);
        for (int i = 0; i < 200; i++) {
            var call = new ToolCall("c", "read_file", mixed(random, 3));
            var request = new Request(
                    List.of(
                            new UserMessage(mixed(random, 5), List.of(new Attachment("a", "image/png", "", "cat"))),
                            new AssistantMessage("", mixed(random, 4), List.of(call), null),
                            ToolMessage.answering(call, mixed(random, 5))),
                    List.of(new ToolSpec("read_file", mixed(random, 2), "{}")),
                    Map.of());
            assertThat(RequestSize.UPPER_BOUND.of(request)).isGreaterThanOrEqualTo(size.of(request));
        }
    }

    @Test
    void aFitThatTheBytesProveNeedsNoTokenizer() {
        var unloadable = new RequestSize(new BpeTokenCounter(null));
        assertThat(unloadable.fits(Request.of(new UserMessage("hello")), 12)).isTrue();
    }

    @Test
    void aFitThatTheBytesLeaveInDoubtIsCounted() {
        var request = Request.of(new UserMessage("hello world"));
        assertThat(size.of(request)).isEqualTo(3 + 4 + 2);
        assertThat(size.fits(request, 9)).isTrue();
        assertThat(size.fits(request, 8)).isFalse();
    }

    private static String mixed(Random random, int pieces) {
        return String.join(
                "", random.ints(pieces, 0, PIECES.size()).mapToObj(PIECES::get).toList());
    }
}
