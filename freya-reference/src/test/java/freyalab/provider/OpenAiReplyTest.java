package freyalab.provider;

import static freyalab.provider.FakeServer.STOP;
import static freyalab.provider.FakeServer.delta;
import static freyalab.provider.FakeServer.events;
import static freyalab.provider.FakeServer.quotes;
import static freyalab.provider.FakeServer.says;
import static freyalab.provider.FakeServer.sse;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.ModelOptions;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.Usage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenAiReplyTest {
    private static final String WHOLE = quotes("{'choices':[{'message':{'content':'Noon.'}}]}");

    private static String ends(String reason) {
        return "{'choices':[{'finish_reason':'" + reason + "'}]}";
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "null",
                " ",
                "[]",
                "{'choices':null,'usage':null,'error':null}",
                "{'choices':[null]}",
                "{'choices':[{'delta':null,'finish_reason':''}],'usage':{},'error':{}}",
                "{'choices':[{'delta':{'content':null,'tool_calls':null,'reasoning':null,'function_call':null}}]}",
                "{'choices':[{'delta':{'content':[],'tool_calls':[null,{},{'index':0,'function':null}]}}],'error':''}",
                "{'error':{'code':0,'message':null},'usage':{'prompt_tokens':null,'prompt_tokens_details':null}}",
                "{'x':{'choices':[{'delta':{'content':'no'}}],'error':'no'},'choices':[{'logprobs':{'content':'no'}}]}",
                "{'choices':[],'message':'success','code':0}"
            })
    void whatIsMissingNullEmptyOrUnknownAddsNothing(String chunk) {
        assertThat(events(says("a"), chunk, says("b"), STOP).reply())
                .isEqualTo(new Reply(new AssistantMessage("ab"), FinishReason.STOP, null));
        assertThat(events(says("a"), chunk).failure().kind()).isEqualTo(ErrorKind.TRUNCATED);
    }

    @Test
    void cachedTokensThatWereLeftOutOfThePromptAreAdded() {
        String usage = "{'usage':{'prompt_tokens':12,'completion_tokens':2,'cached_tokens':9000}}";
        assertThat(events(STOP, usage).reply().usage()).isEqualTo(new Usage(9012, 2, 9000));
    }

    @Test
    void fieldsComeInAnyOrder() {
        String chunk = "{'usage':{'prompt_tokens_details':{'cached_tokens':4},'completion_tokens':2,'prompt_tokens':9},"
                + "'choices':[{'finish_reason':'length','delta':{'content':[{'text':'hm','type':'thinking'},"
                + "{'text':'No','type':'text'},'on']},'index':0}]}";
        assertThat(events(chunk).reply())
                .isEqualTo(new Reply(
                        new AssistantMessage("Noon", "hm", List.of(), null), FinishReason.LENGTH, new Usage(9, 2, 4)));
    }

    @Test
    void aLaterStopDoesNotHideTheTokenLimit() {
        assertThat(events(says("a"), ends("length"), STOP, "[DONE]").reply().finish())
                .isEqualTo(FinishReason.LENGTH);
    }

    @Test
    void deepSeeksCacheHitsCountAndALaterEmptyUsageErasesNothing() {
        String usage = "{'usage':{'prompt_tokens':9,'completion_tokens':'2','prompt_cache_hit_tokens':8}}";
        assertThat(events(STOP, usage, "{'usage':{'prompt_tokens':0}}").reply().usage())
                .isEqualTo(new Usage(9, 2, 8));
    }

    @ParameterizedTest
    @CsvSource({"content_filter,BLOCKED", "error,UNAVAILABLE", "insufficient_system_resource,UNAVAILABLE"})
    void someFinishReasonsAreFailures(String reason, ErrorKind kind) {
        ModelException failure = events(says("a"), ends(reason), "[DONE]").failure();
        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure).hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'error':'it broke'}                                                    | UNAVAILABLE
            [{'error':{'message':'it broke','code':429}}]                           | RATE_LIMIT
            {'error':[{'message':'it broke','code':'context_length_exceeded'}]}     | OVERFLOW
            {'object':'error','message':'it broke','code':400}                      | BAD_REQUEST
            {'choices':[{'finish_reason':'error'}],'error':{'message':'it broke','code':402}} | QUOTA
            {'choices':[{'finish_reason':'stop'}],'error':{'message':'it broke'}}   | UNAVAILABLE
            {'choices':[{'error':{'message':'it broke','code':'401'}}]}             | AUTH
            it broke                                                                | PROTOCOL
            'it broke'                                                              | PROTOCOL
            """)
    void anErrorInsideA200IsFoundInAnyShape(String chunk, ErrorKind kind) {
        ModelException failure = events(says("a"), chunk, "[DONE]").failure();
        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure).hasMessageContaining("it broke");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "'}}]} junk", "'}}],'error':{'code':500}}"})
    void anErrorNeverQuotesThoughts(String end) {
        assertThat(events("{'choices':[{'delta':{'reasoning':'private" + end, STOP)
                        .failure())
                .hasMessageNotContaining("private");
    }

    @Test
    void anErrorEventNeedsNoJsonAndOtherNamedEventsAreNotChunks() {
        assertThat(new FakeServer("event: error\ndata: overloaded\n\n")
                        .failure()
                        .kind())
                .isEqualTo(ErrorKind.UNAVAILABLE);
        assertThat(new FakeServer("event: ping\ndata: alive\n\n" + sse(says("a"), STOP)).answer())
                .isEqualTo("a");
    }

    @Test
    void troubleAfterTheEndTakesNothingAway() {
        assertThat(events(says("a"), STOP).then(FakeServer.Then.RESET).answer()).isEqualTo("a");
        assertThat(events(says("a"), STOP, "{'error':'billing is down'}").answer())
                .isEqualTo("a");
        assertThat(events(says("a"), "[DONE]", says("b"), "junk").answer()).isEqualTo("a");
    }

    @Test
    void aResetBeforeTheEndIsUnavailable() {
        assertThat(events(says("a")).then(FakeServer.Then.RESET).failure().kind())
                .isEqualTo(ErrorKind.UNAVAILABLE);
    }

    @Test
    void anUnfinishedLastEventDoesNotCount() {
        assertThat(new FakeServer(sse(says("a")) + "data: " + quotes(STOP))
                        .failure()
                        .kind())
                .isEqualTo(ErrorKind.TRUNCATED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "text/plain", "application/json", "text/event-stream", "text/html"})
    void theBodyDecidesWhateverTheContentTypeSays(String type) {
        for (String body : List.of(
                "\uFEFF\n\n " + WHOLE, "\r\n" + sse(says("Noon."), STOP), quotes(says("Noon.") + "\n" + STOP))) {
            var server = new FakeServer(body);
            server.headers = type.isEmpty() ? Map.of() : Map.of("content-type", type);
            server.cuts = () -> 1;
            assertThat(server.answer()).isEqualTo("Noon.");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n<!doctype html><p>Welcome", "Ollama is running", "{\"status\":\"ok\"}"})
    void aReplyOfAnotherProtocolPointsToTheBaseUrl(String body) {
        var server = new FakeServer(body);
        server.headers = Map.of();
        assertThat(server.failure())
                .hasMessageContaining("check the base URL")
                .returns(ErrorKind.PROTOCOL, ModelException::kind);
    }

    @Test
    void anEmptyBodyAndHalfADocumentAreTruncated() {
        for (int length = 0; length < WHOLE.length(); length++) {
            assertThat(new FakeServer(WHOLE.substring(0, length)).failure().kind())
                    .as("cut at %d", length)
                    .isEqualTo(ErrorKind.TRUNCATED);
        }
    }

    @Test
    void aMessageAfterDeltasOnlyRepeatsThem() {
        assertThat(events(says("No"), says("on."), WHOLE, STOP).answer()).isEqualTo("Noon.");
    }

    @Test
    void aSurrogatePairSplitAcrossEventsIsShownWhole() {
        var server = events(says("a\\ud83c"), says("\\udf0ab"), STOP);
        server.reply();
        assertThat(server.shown).containsExactly("a", "🌊b");
    }

    @Test
    void halfASurrogatePairIsNeverShownOrStored() {
        var server = events(delta("'reasoning':'\\ud83c'"), says("\\udf0aa\\ud83c"), says("b\\ud83c"), STOP);
        assertThat(server.reply().message())
                .isEqualTo(new AssistantMessage("\uFFFDa\uFFFDb\uFFFD", "\uFFFD", List.of(), null));
    }

    @Test
    void reasoningIsKeptOnceAndApartFromTheAnswer() {
        var server =
                events(delta("'reasoning':'one ','reasoning_content':'one '"), says("<think>two</think>Noon."), STOP);
        assertThat(server.reply().message()).isEqualTo(new AssistantMessage("Noon.", "one two", List.of(), null));
    }

    @Test
    void aModelMayStartInsideAThoughtUnlessTheServerHasTakenItOut() {
        String option = ModelOptions.STARTS_IN_THOUGHT;
        assertThat(events(says("hm</think>Noon."), STOP).with(option, true).answer())
                .isEqualTo("Noon.");
        assertThat(events(delta("'reasoning':'hm'"), says("Noon."), STOP)
                        .with(option, true)
                        .answer())
                .isEqualTo("Noon.");
    }

    @Test
    void aWronglyNumberedChoiceIsNotLost() {
        assertThat(events(says("a"), "{'choices':[{'index':1,'delta':{'content':'b'}}]}", STOP)
                        .answer())
                .isEqualTo("ab");
    }

    @Test
    void aRefusalIsTheAnswer() {
        assertThat(events(delta("'content':null,'refusal':'I cannot.'"), STOP).answer())
                .isEqualTo("I cannot.");
    }
}
