package freyalab.kit.scripted;

import static freyalab.kit.scripted.Call.HI;
import static freyalab.kit.scripted.Call.STREAM;
import static freyalab.kit.scripted.Call.TIMEOUT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.message.AssistantMessage;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.UserMessage;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import freyalab.token.BpeTokenCounter;
import java.io.IOException;
import java.net.http.HttpTimeoutException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RepliesTest {
    private static final String TEXT = "<thought>hm</thought>High tide, 你好 🙂";
    private static final String CONTENT = "/choices/0/delta/content";
    private static final String FINISH = "/choices/0/finish_reason";

    private final List<Duration> slept = new ArrayList<>();
    private final ScriptedProvider provider = new ScriptedProvider(
            request -> new AssistantMessage(TEXT), Clock.systemUTC(), (duration, cancellation) -> slept.add(duration));

    @Test
    void aStreamHasTheTextThenTheFinishThenUsageThenDone() throws IOException {
        Call call = Call.to(provider, STREAM);
        assertThat(call.joined(CONTENT)).isEqualTo(TEXT);
        assertThat(call.text())
                .containsSubsequence("\"stop\"", "\"prompt_tokens\":8")
                .endsWith("data: [DONE]\n\n");
        assertThat(Call.to(provider, HI + ",'stream':true").text()).doesNotContain("usage");
    }

    @Test
    void theTextOfAShortReplyIsOutBeforeAnyTokenIsCounted() throws IOException {
        var unloadable = new BpeTokenCounter(null);
        var lazy =
                new ScriptedProvider(Script.of("Noon"), Clock.systemUTC(), (duration, cancellation) -> {}, unloadable);
        var response = Call.open(lazy, Call.body(STREAM), new Cancellation());
        response.read(TIMEOUT);
        assertThat(response.read(TIMEOUT)).asString(UTF_8).contains("Noon");
        assertThatThrownBy(() -> response.read(TIMEOUT)).isInstanceOf(RuntimeException.class);
    }

    @Test
    void theSameRequestsGetTheSameBytes() throws IOException {
        assertThat(Call.to(new ScriptedProvider(new DemoModel()), STREAM).text())
                .isEqualTo(
                        Call.to(new ScriptedProvider(new DemoModel()), STREAM).text());
    }

    @Test
    void aStopSequenceEndsTheTextBeforeIt() throws IOException {
        assertThat(Call.to(provider, STREAM + ",'stop':['你',' tide']").joined(CONTENT))
                .endsWith(">High");
    }

    @Test
    void maxTokensCutsTheTextAndSaysSo() throws IOException {
        Call call = Call.to(new ScriptedProvider(Script.of("one two three")), STREAM + ",'max_completion_tokens':2");
        assertThat(call.joined(CONTENT)).isEqualTo("one two");
        assertThat(call.each(FINISH)).containsExactly("length");
        assertThat(call.each("/usage/completion_tokens")).containsExactly("2");
    }

    @Test
    void aReplyEndsWhereTheWindowDoes() throws IOException {
        Call call = Call.to(new ScriptedProvider(Script.of("one two three")).window(9), STREAM);
        assertThat(call.joined(CONTENT) + call.joined(FINISH)).isEqualTo("onelength");
    }

    @Test
    void aCallStreamsInPiecesAndCanBeCutByMaxTokens() throws IOException {
        var calling = new ScriptedProvider(request -> Script.call("pay", "{\"userId\": 101}"));
        String arguments = "/choices/0/delta/tool_calls/0/function/arguments";
        Call whole = Call.to(calling, STREAM);
        assertThat(whole.joined(arguments)).isEqualTo("{\"userId\": 101}");
        assertThat(whole.each(FINISH)).containsExactly("tool_calls");
        assertThat(Call.to(calling, STREAM + ",'max_tokens':3").joined(arguments))
                .isEqualTo("{\"user");
    }

    @Test
    void aQueuedStatusHappensOnceAndSaysHowLongToWait() throws IOException {
        provider.failNext(Fault.Status.rateLimit(Duration.ofMillis(1500)));
        Call limited = Call.to(provider, STREAM);
        assertThat(limited.status()).isEqualTo(429);
        assertThat(limited.headers()).containsEntry("retry-after", "2").containsEntry("retry-after-ms", "1500");
        assertThat(Call.to(provider, STREAM).status()).isEqualTo(200);
    }

    @Test
    void anEmptyAccountIsNamedInTheCodeTheTypeAndTheWords() throws IOException {
        Call call = Call.to(provider.faults(new Fault.Status(429, "insufficient_quota", null)), STREAM);
        assertThat(call.at("/error/code").asString()).isEqualTo("insufficient_quota");
        assertThat(call.at("/error/type").asString()).isEqualTo("insufficient_quota");
        assertThat(call.at("/error/message").asString()).contains("exceeded your current quota");
    }

    @Test
    void aStandingFaultLastsUntilItIsTakenAway() throws IOException {
        provider.faults(new Fault.Cut(300));
        assertThat(List.of(Call.to(provider, STREAM), Call.to(provider, STREAM)))
                .allMatch(call -> call.text().length() == 300);
        assertThat(Call.to(provider.faults(), STREAM).text()).contains("[DONE]");
    }

    @Test
    void aStallUsesUpTheReadersTimeoutOnTheSleeper() throws IOException {
        var response = Call.open(provider.faults(new Fault.Stall(5)), Call.body(STREAM), new Cancellation());
        assertThat(response.read(TIMEOUT)).hasSize(5);
        assertThatThrownBy(() -> response.read(TIMEOUT)).isInstanceOf(HttpTimeoutException.class);
        assertThat(slept).containsExactly(TIMEOUT);
    }

    @Test
    void tinyChunksDripAndSplitTagsChangeNoText() throws IOException {
        provider.faults(new Fault.TinyChunks(2), new Fault.Drip(Duration.ofMillis(7)), new Fault.SplitTags());
        Call call = Call.to(provider, STREAM);
        assertThat(call.chunks()).allMatch(chunk -> chunk.length <= 2).hasSameSizeAs(slept);
        assertThat(call.each(CONTENT)).containsSequence("<thought>", "hm", "</th", "ought>");
        assertThat(call.joined(CONTENT)).isEqualTo(TEXT);
    }

    @Test
    void openingTagsAreSplitWhenThatIsAskedFor() throws IOException {
        assertThat(Call.to(provider.faults(new Fault.SplitTags(true)), STREAM).each(CONTENT))
                .containsSequence("<th", "ought>", "hm", "</th", "ought>");
    }

    @Test
    void splitChunksCutsEachEventOnceAndInsideACharacterIfItCan() throws IOException {
        int events = Call.to(provider, STREAM).chunks().size();
        Call call = Call.to(provider.faults(new Fault.SplitChunks()), STREAM);
        assertThat(call.chunks())
                .hasSize(2 * events)
                .filteredOn(chunk -> (chunk[0] & 0xC0) == 0x80)
                .hasSize(3);
        assertThat(call.joined(CONTENT)).isEqualTo(TEXT);
    }

    @Test
    void crlfAndCommentsChangeNoText() throws IOException {
        Call call = Call.to(provider.faults(new Fault.CrlfAndComments()), STREAM);
        assertThat(call.text()).startsWith(": ping\r\n\r\ndata: {").doesNotContainPattern("[^\r]\n");
        assertThat(call.joined(CONTENT)).isEqualTo(TEXT);
    }

    @Test
    void splitCharactersCutsAtEveryPointInsideACharacterAndNowhereElse() throws IOException {
        int events = Call.to(provider, STREAM).chunks().size();
        Call call = Call.to(provider.faults(new Fault.SplitCharacters()), STREAM);
        int points = 2 + 2 + 3;
        assertThat(call.chunks())
                .hasSize(events + points)
                .filteredOn(chunk -> (chunk[0] & 0xC0) == 0x80)
                .hasSize(points);
        assertThat(call.joined(CONTENT)).isEqualTo(TEXT);
    }

    @Test
    void splitTextMakesThePiecesThatItNames() throws IOException {
        Call call = Call.to(provider.faults(new Fault.SplitText(List.of(12, 1, 12, 999))), STREAM);
        assertThat(call.each(CONTENT)).containsExactly("", "<", "thought>hm<", TEXT.substring(12));
    }

    @Test
    void aBodyCanComeInOneChunkAndWithNoSpaceAfterItsFieldNames() throws IOException {
        Call call = Call.to(provider.faults(new Fault.OneChunk(), new Fault.NoSpaceAfterColon()), STREAM);
        assertThat(call.chunks()).hasSize(1);
        assertThat(call.text()).startsWith("data:{").endsWith("\n\ndata:[DONE]\n\n");
    }

    @Test
    void anUnfinishedReplyEndsInTheWayThatIsAskedFor() throws IOException {
        Call call = Call.to(provider.faults(new Fault.Unfinished(2, Fault.Unfinished.Ending.CLOSED)), STREAM);
        assertThat(call.joined(CONTENT)).isEqualTo("<thought>hm");
        assertThat(call.each(FINISH)).isEmpty();
        assertThat(Call.to(provider, Call.HI).text()).startsWith("{").doesNotContain("usage");

        provider.faults(new Fault.Unfinished(2, Fault.Unfinished.Ending.DROPPED));
        assertThatThrownBy(() -> Call.to(provider, STREAM)).hasMessage("the connection was dropped");
        provider.faults(new Fault.Unfinished(2, Fault.Unfinished.Ending.STALLED));
        assertThatThrownBy(() -> Call.to(provider, STREAM)).isInstanceOf(HttpTimeoutException.class);
    }

    @Test
    void theOutputLimitChangesOnlyTheFinishReason() throws IOException {
        Call call = Call.to(provider.faults(new Fault.OutputLimit()), STREAM);
        assertThat(call.joined(CONTENT)).isEqualTo(TEXT);
        assertThat(call.each(FINISH)).containsExactly("length");
    }

    @Test
    void theBodyOfAnErrorStatusIsDividedButNeverCut() throws IOException {
        Call call = Call.to(provider.faults(new Fault.Status(503), new Fault.TinyChunks(5), new Fault.Cut(9)), STREAM);
        assertThat(call.chunks()).allMatch(chunk -> chunk.length <= 5);
        assertThat(call.at("/error/code").asString()).isEqualTo("scripted_fault");
    }

    @Test
    void anErrorInsideA200EndsTheStream() throws IOException {
        Call call = Call.to(provider.failNext(new Fault.ErrorInside(2)), STREAM);
        assertThat(call.status()).isEqualTo(200);
        assertThat(call.joined(CONTENT) + call.joined("/error/code")).isEqualTo("<thought>hmserver_error");
        assertThat(call.text()).doesNotContain("[DONE]");
    }

    @Test
    void cancellingEndsTheNextRead() {
        var cancellation = new Cancellation();
        var response = Call.open(provider, Call.body(STREAM), cancellation);
        cancellation.cancel();
        assertThatThrownBy(() -> response.read(TIMEOUT)).isInstanceOf(CancelledException.class);
    }

    @Test
    void theCacheReachesToTheFirstBlockThatDiffers() throws IOException {
        String block = "tide ".repeat(12) + "ebb ";
        assertThat(cached(block + block + "one")).isZero();
        assertThat(cached(block + block + "two")).isBetween(26, 28);
        assertThat(cached(block + block + "two")).isGreaterThan(28);
        assertThat(cached("!" + block + block)).isZero();
    }

    @Test
    void theCacheForgetsWhatWasUsedLongestAgo() {
        var cache = new PrefixCache(new BpeTokenCounter(EncodingType.O200K_BASE));
        Request old = Request.of(new UserMessage("hello"));
        cache.visit(old);
        assertThat(cache.visit(old).getAsInt()).isPositive();
        cache.visit(Request.of(new UserMessage("x".repeat(PrefixCache.BLOCK_CHARS * PrefixCache.MAX_BLOCKS))));
        assertThat(cache.visit(old).getAsInt()).isZero();
    }

    private int cached(String text) throws IOException {
        return Call.to(provider, HI.replace("hi", text))
                .at("/usage/prompt_tokens_details/cached_tokens")
                .asInt(-1);
    }

    @Test
    void thePiecesOfParallelCallsCanTakeTurns() throws IOException {
        var calls = List.of(new ToolCall("a", "f", "{}"), new ToolCall("b", "f", "1"));
        var provider = new ScriptedProvider(request -> new AssistantMessage("", calls));
        String index = "/choices/0/delta/tool_calls/0/index";
        assertThat(Call.to(provider, Call.STREAM).joined(index)).isEqualTo("00011");
        provider.faults(new Fault.InterleavedCalls());
        assertThat(Call.to(provider, Call.STREAM).joined(index)).isEqualTo("01010");
    }

    @Test
    void aBlockedReplyIsEmptyAndSaysWhy() throws IOException {
        var provider = new ScriptedProvider(Script.of()).faults(new Fault.Blocked());
        assertThat(Call.to(provider, Call.STREAM).each("/choices/0/finish_reason"))
                .containsExactly("content_filter");
        String gemini = "{'contents':[{'parts':[{'text':'hi'}]}]}";
        assertThat(Call.to(provider, "/v1beta/models/m:generateContent", gemini).text())
                .contains("SAFETY");
    }
}
