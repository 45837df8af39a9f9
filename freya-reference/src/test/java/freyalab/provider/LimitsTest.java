package freyalab.provider;

import static freyalab.provider.FakeServer.STOP;
import static freyalab.provider.FakeServer.delta;
import static freyalab.provider.FakeServer.events;
import static freyalab.provider.FakeServer.says;
import static freyalab.provider.FakeServer.sse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.config.ModelOptions;
import freyalab.message.Usage;
import freyalab.provider.FakeServer.Then;
import freyalab.stream.SseParser;
import freyalab.support.CancelledException;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How long the client waits, and how much it takes. */
class LimitsTest {
    @Test
    void silenceEndsTheCallAfterNinetySecondsUnlessTheModelSaysOtherwise() {
        var usual = events(says("a")).then(Then.STALL);
        assertThat(usual.failure()).hasMessageEndingWith("timed out after 90 s of silence");
        assertThat(usual.elapsed).hasSeconds(90);

        var impatient = events(says("a")).then(Then.STALL).with(ModelOptions.TIMEOUT, 1500);
        assertThat(impatient.failure().kind()).isEqualTo(ErrorKind.TIMEOUT);
        assertThat(impatient.elapsed).hasMillis(1500);
    }

    @Test
    void aReplyThatKeepsGrowingMayTakeAnyTime() {
        var server = new FakeServer(sse(says("a")).repeat(50) + sse(STOP)).with(ModelOptions.TIMEOUT, 1000);
        server.cuts = sse(says("a"))::length;
        server.perRead = Duration.ofMillis(900);
        assertThat(server.answer()).hasSize(50);
    }

    @Test
    void pingsAndEmptyChunksCountAsLifeForFiveTimeOuts() {
        for (String ping : new String[] {": ping\n\n", "\n", " ", sse(says(""))}) {
            var server = events(says("a")).then(Then.PING).with(ModelOptions.TIMEOUT, 1000);
            server.ping = ping;
            assertThat(server.failure()).hasMessageContaining("nothing but pings for 5 s");
            assertThat(server.elapsed).hasSeconds(5);
        }
    }

    @Test
    void aReplyAtOneByteASecondIsTooSlow() {
        var server = events(says("a"), STOP).with(ModelOptions.TIMEOUT, 2000);
        server.cuts = () -> 1;
        server.perRead = Duration.ofSeconds(1);
        assertThat(server.failure())
                .returns(ErrorKind.TIMEOUT, ModelException::kind)
                .hasMessageContainingAll("too slow", "over 10 s")
                .hasMessageNotContaining("pings");
    }

    @Test
    void afterTheFinishUsageGetsOneSecondWhichPingsDoNotExtend() {
        var pinging = events(says("a"), STOP).then(Then.PING);
        assertThat(pinging.reply().usage()).isNull();
        assertThat(pinging.elapsed).hasSeconds(1);

        var late = events(STOP, "{'usage':{'prompt_tokens':9}}");
        late.cuts = sse(STOP)::length;
        late.perRead = Duration.ofMillis(900);
        assertThat(late.reply().usage()).isEqualTo(new Usage(9, 0, 0));
    }

    @Test
    void doneEndsTheCallThoughTheConnectionStaysOpen() {
        var server = events(says("a"), "[DONE]").then(Then.STALL);
        assertThat(server.answer()).isEqualTo("a");
        assertThat(server.elapsed).hasMillis(20);
    }

    @Test
    void cancellingStopsWithinABatchOfEvents() {
        var server = events(says("a"), STOP);
        server.cuts = () -> {
            server.cancellation.cancel();
            return Integer.MAX_VALUE;
        };
        assertThatThrownBy(server::reply).isInstanceOf(CancelledException.class);
        assertThat(server.shown).isEmpty();
        assertThat(server.closed).isTrue();
    }

    @Test
    void anErrorBodyIsReadOnlySoFarAndSoLong() {
        var huge = new FakeServer("x".repeat(1_000_000));
        huge.status = 500;
        huge.cuts = () -> 1024;
        assertThat(huge.failure().kind()).isEqualTo(ErrorKind.UNAVAILABLE);
        assertThat(huge.bytesRead).isEqualTo(ErrorMessages.MAX_ERROR_BYTES);

        var endless = new FakeServer("no").then(Then.PING);
        endless.status = 401;
        assertThat(endless.failure().kind()).isEqualTo(ErrorKind.AUTH);
        assertThat(endless.elapsed).hasSeconds(5);
    }

    @Test
    void oneEventAndOnePlainReplyHaveALimit() {
        for (String start : new String[] {"data: ", "{"}) {
            assertThat(new FakeServer(start + " ".repeat(SseParser.MAX_EVENT_BYTES)).failure())
                    .hasMessageContaining("more than the limit of 16777216 bytes");
        }
    }

    @Test
    void aReplyWithoutEndHasALimit() {
        var server = events().then(Then.PING);
        server.ping = sse(says("a".repeat(1 << 20)));
        assertThat(server.failure()).hasMessageContaining("16777216 characters");
    }

    @Test
    void soHasTheNumberOfToolCalls() {
        String calls = IntStream.rangeClosed(0, AssembledCalls.MAX_CALLS)
                .mapToObj(i -> "{'index':" + i + ",'function':{'name':'f'}}")
                .collect(Collectors.joining(","));
        assertThat(events(delta("'tool_calls':[" + calls + "]"), STOP).failure())
                .hasMessageContaining("1024 tool calls");
    }

    @Test
    void nestingWithoutEndIsRefused() {
        assertThat(events("{'x':" + "[".repeat(100_000)).failure().kind()).isEqualTo(ErrorKind.PROTOCOL);
    }
}
