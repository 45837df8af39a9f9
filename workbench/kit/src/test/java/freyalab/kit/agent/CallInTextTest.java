package freyalab.kit.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.kit.scripted.Script;
import freyalab.message.AssistantMessage;
import freyalab.message.Usage;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CallInTextTest {
    private static final String JSON = "{\"name\":\"read_file\",\"arguments\":{\"path\":\"notes.txt\"}}";
    private static final String CALL = "<tool_call>" + JSON + "</tool_call>";

    private final AtomicInteger runs = new AtomicInteger();

    private ScriptedChat start(Script script) {
        Tool tool = Tool.of("read_file", "Reads.", Parameters.of("path", "string"), (arguments, context) -> {
            runs.incrementAndGet();
            return "High tide is at six.";
        });
        var agent = new InMemoryAgent(script);
        return new ScriptedChat(
                agent.using(agent.provider().model()).tools(tool).build());
    }

    static Stream<String> calls() {
        return Stream.of(
                CALL,
                "\n<tool_call>\n" + JSON + "\n</tool_call>\n",
                "<tool_call>" + JSON,
                CALL + "\nI have read the file.",
                "<think>I need the file.</think>" + CALL,
                "<tool_call>\n<function=read_file>\n<parameter=path>\na\n</parameter>\n</function>\n</tool_call>",
                "<function=read_file>{\"path\":\"notes.txt\"}</function>",
                "<tool_call>read_file\n<arg_key>path</arg_key><arg_value>notes.txt</arg_value></tool_call>",
                "<function_calls>\n<invoke name=\"read_file\">\n</invoke>\n</function_calls>",
                "[TOOL_CALLS][" + JSON + "]",
                "[TOOL_CALLS]read_file[ARGS]{\"path\":\"notes.txt\"}",
                "<|python_tag|>{\"name\":\"read_file\",\"parameters\":{\"path\":\"notes.txt\"}}",
                "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>read_file<｜tool▁sep｜>{}<｜tool▁call▁end｜><｜tool▁calls▁end｜>",
                "[read_file(path=\"notes.txt\")]",
                "```tool_code\nprint(default_api.read_file(path=\"notes.txt\"))\n```",
                "<|tool_call>call:read_file{path:notes.txt}<tool_call|>",
                "<|channel|>commentary to=functions.read_file <|constrain|>json<|message|>{\"path\":\"notes.txt\"}",
                "<tools>" + JSON + "</tools>",
                "functools[" + JSON + "]",
                "[TOOL_REQUEST]" + JSON + "[END_TOOL_REQUEST]",
                JSON,
                "[" + JSON + "]",
                "```json\n" + JSON + "\n```");
    }

    @ParameterizedTest
    @MethodSource("calls")
    void theModelIsAskedAgainAndTheUserSeesOnlyTheAnswer(String call) {
        ScriptedChat chat = start(Script.of(List.of(
                new AssistantMessage(call),
                Script.call("read_file", "{\"path\":\"notes.txt\"}"),
                new AssistantMessage("At six."))));

        chat.say("When is high tide?");

        assertThat(String.join("", chat.shown)).isEqualTo("At six.");
        assertThat(runs).hasValue(1);
    }

    @Test
    void aModelThatKeepsDoingItEndsInAnErrorThatNamesTheCauseAndIsPaidFor() {
        ScriptedChat chat = start(request -> new AssistantMessage(CALL));

        assertThatThrownBy(() -> chat.say("When?")).hasMessageContainingAll("tool call as text", "toolProtocol");

        assertThat(chat.shown).isEmpty();
        assertThat(runs).hasValue(0);
        assertThat(chat.session.state().usage()).isNotEqualTo(Usage.NONE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Let me look.\n" + CALL, "Let me look. " + CALL, "Let me look.\n" + JSON})
    void aCallAfterWordsThatWereShownIsAnError(String reply) {
        ScriptedChat chat = start(Script.of(reply));
        assertThatThrownBy(() -> chat.say("When?")).hasMessageContaining("tool call as text");
        assertThat(runs).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Qwen writes `" + CALL + "`",
                "Qwen writes " + CALL + " to call a tool.",
                CALL + " is what Qwen writes.",
                "Like this:\n```\n" + CALL + "\n```",
                "Like this:\n```json\n" + JSON + "\n```\nSee [the docs]",
                "<tool_call> is a tag, and so is </tool_call>",
                "{\"name\":\"Freya\",\"arguments\":[\"tides\"]}",
                "{\"name\":\"read_file\",\"parameters\":{\"type\":\"object\",\"properties\":{}}}",
                "<",
                "[sin(x)]",
                "[1, 2]"
            })
    void anAnswerThatOnlyQuotesACallIsShownWholeAndRunsNothing(String answer) {
        ScriptedChat chat = start(Script.of(answer));
        chat.say("How does a model call a tool?");
        assertThat(String.join("", chat.shown)).isEqualTo(answer);
        assertThat(runs).hasValue(0);
    }

    @Test
    void anOrdinaryAnswerStillStreams() {
        ScriptedChat chat = start(Script.of("At six sharp."));
        chat.say("When?");
        assertThat(chat.shown).containsExactly("At", " six", " sharp", ".");
    }
}
