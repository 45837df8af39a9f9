package freyalab.benchmarks.wire;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.benchmarks.wire.WireCase.Verdict;
import freyalab.message.ToolCall;
import freyalab.message.Usage;
import java.util.List;
import org.junit.jupiter.api.Test;

class WireCaseTest {
    private static final String TEXT = "High tide 是中午 🌊";
    private static final Client.Result NOTHING = new Client.Result(List.of(), null);
    private static final ToolCall READ_A = new ToolCall("1", "read_file", "{ \"path\": \"a.txt\" }");

    @Test
    void textMustBeExact() {
        assertThat(named("plain").judge(TEXT, NOTHING)).isEqualTo(Verdict.RIGHT);
        assertThat(named("plain").judge(TEXT.substring(1), NOTHING)).isEqualTo(Verdict.WRONG_TEXT);
    }

    @Test
    void aReplyThatWasCutShortMustNotPassForWhole() {
        assertThat(named("cut-short").judge("", NOTHING)).isEqualTo(Verdict.MISSES_THE_ERROR);
    }

    @Test
    void usageCountsOnlyWhereTheCaseHasIt() {
        var counted = new Client.Result(List.of(), new Usage(9, 2, 0));
        assertThat(named("usage-only-chunk").judge(TEXT, counted)).isEqualTo(Verdict.RIGHT);
        assertThat(named("usage-only-chunk").judge(TEXT, NOTHING)).isEqualTo(Verdict.WRONG_USAGE);
        assertThat(named("plain").judge(TEXT, counted)).isEqualTo(Verdict.RIGHT);
    }

    @Test
    void eachCallNeedsItsOwnIdAndArgumentsThatParse() {
        String b = "{\"path\":\"b.txt\"}";
        assertThat(calls("call-no-index", READ_A, new ToolCall("2", "read_file", b)))
                .isEqualTo(Verdict.RIGHT);
        assertThat(calls("call-no-index", READ_A, new ToolCall("1", "read_file", b)))
                .isEqualTo(Verdict.WRONG_CALLS);
        assertThat(calls("call-no-index", READ_A)).isEqualTo(Verdict.WRONG_CALLS);
        assertThat(calls("call-plain", new ToolCall("1", "read_file", READ_A.arguments() + b)))
                .isEqualTo(Verdict.WRONG_CALLS);
    }

    @Test
    void blankArgumentsAreForgiven() {
        assertThat(calls("call-blank-arguments", new ToolCall("1", "list_dir", "")))
                .isEqualTo(Verdict.RIGHT);
    }

    private static Verdict calls(String id, ToolCall... calls) {
        return named(id).judge("", new Client.Result(List.of(calls), null));
    }

    private static WireCase named(String id) {
        return WireCase.streamAndTools().stream()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
