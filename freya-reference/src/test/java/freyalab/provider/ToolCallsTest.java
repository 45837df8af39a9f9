package freyalab.provider;

import static freyalab.provider.FakeServer.STOP;
import static freyalab.provider.FakeServer.delta;
import static freyalab.provider.FakeServer.events;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.UserMessage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolCallsTest {
    /** Each fragment is "index id name arguments", with a dash for what is left out. */
    private static FakeServer streaming(String fragments, String end) {
        Stream<String> chunks = Arrays.stream(fragments.split("; ")).map(fragment -> {
            String[] f = fragment.split(" ");
            return delta("'tool_calls':[{'function':{'arguments':'%s','name':'%s'},'id':'%s','index':%s}]"
                    .formatted(f[3], f[2], f[1], f[0])
                    .replace("'-'", "null")
                    .replace(":-", ":null"));
        });
        return events(Stream.concat(chunks, Stream.of(end)).toArray(String[]::new));
    }

    private static String calls(Reply reply) {
        List<ToolCall> calls = reply.message().toolCalls();
        assertThat(calls).extracting(ToolCall::id).doesNotContain("").doesNotHaveDuplicates();
        return calls.stream()
                .map(call -> call.name() + call.arguments().replace('"', '`'))
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            index without id          | 0 - f {`a`:; 1 - g {`b`:; 0 - - 1}; 1 - - 2}    | f{`a`:1} g{`b`:2}
            id without index          | - x f {`a`:; - y g {`b`:; - x - 1}; - y - 2}    | f{`a`:1} g{`b`:2}
            neither                   | - - f {`a`:; - - f 1}; - - f -; - - - {`a`:2}   | f{`a`:1} f{`a`:2}
            neither, no arguments     | - - f -; - - g -                                | f{} g{}
            index only at first       | 0 x f {`a`:; - - - 1}                           | f{`a`:1}
            index only later          | - x f {`a`:; 0 - - 1}                           | f{`a`:1}
            index starts high         | 7 x f {`a`:; 7 - - 1}                           | f{`a`:1}
            index counts fragments    | 0 x f -; 1 - - {`a`:; 2 - - 1}                  | f{`a`:1}
            one index, no ids         | 0 - f {`a`:1}; 0 - f {`a`:1}; 0 - g {}          | f{`a`:1} f{`a`:1} g{}
            one index, split          | 0 x f {`a`:; 0 - - 1}; 0 y f {`a`:; 0 - - 2}    | f{`a`:1} f{`a`:2}
            one id, two indexes       | 0 x f -; 1 x f -; 0 x - {`a`:1}; 1 x - {`a`:2}  | f{`a`:1} f{`a`:2}
            one id, first half done   | 0 x f {`a`:; 1 x g {`b`:; 0 - - 1}; 1 - - 2}    | f{`a`:1} g{`b`:2}
            one id and one index      | 0 x f {`a`:1}; 0 x f {`a`:2}                    | f{`a`:1} f{`a`:2}
            a new id for each piece   | 0 x f {`a`:; 0 y - 1}                           | f{`a`:1}
            name and id come late     | 0 - - {`a`:; 0 x f 1}                           | f{`a`:1}
            the name is set once      | 0 x f {`a`:; 0 x g 1}                           | f{`a`:1}
            an empty last piece       | 0 x f {`a`:1}; 0 x f -                          | f{`a`:1}
            the whole call again      | 0 x f {`a`:; 0 - - 1}; 0 x f {`a`:1}            | f{`a`:1}
            a placeholder first       | 0 x f {}; 0 - - {`a`:; 0 - - 1}                 | f{`a`:1}
            a placeholder last        | 0 x f {`a`:1}; 0 - - {}                         | f{`a`:1}
            brackets inside a string  | - - f {`a`:`}; - - f {`}                        | f{`a`:`}{`}
            a split emoji             | 0 x f {`a`:`\\ud83c; 0 - - \\udf0a`}            | f{`a`:`🌊`}
            broken JSON is not mended | 0 x f {`a`:10                                   | f{`a`:10
            """)
    void fragmentsFindTheirCalls(String quirk, String fragments, String expected) {
        Reply reply = streaming(fragments, STOP).reply();
        assertThat(calls(reply)).isEqualTo(expected);
        assertThat(reply.finish()).isEqualTo(FinishReason.TOOL_CALLS);
    }

    @Test
    void theFirstIdStays() {
        assertThat(streaming("0 x f {; 0 y - }", STOP).reply().message().toolCalls())
                .containsExactly(new ToolCall("x", "f", "{}"));
    }

    @Test
    void aGeneratedIdDiffersFromTurnToTurn() {
        Reply first = streaming("0 - f {}", STOP).ask(Request.of(new UserMessage("one")));
        Reply second = streaming("0 - f {}", STOP).ask(Request.of(new UserMessage("two")));
        assertThat(first.message().toolCalls().get(0).id())
                .isNotEqualTo(second.message().toolCalls().get(0).id());
    }

    @Test
    void argumentsCutByTheTokenLimitAreNotToRunAndAreKeptAsValidJson() {
        Reply reply = streaming("0 x f {`a`:1}; 1 y f {`a`:; 2 z - -", "{'choices':[{'finish_reason':'length'}]}")
                .reply();
        assertThat(reply.finish()).isEqualTo(FinishReason.LENGTH);
        assertThat(calls(reply)).isEqualTo("f{`a`:1} f{}");
    }

    @Test
    void noCallComesOutOfATruncatedStream() {
        assertThat(streaming("0 x f {`a`:1}", "{}").failure().kind()).isEqualTo(ErrorKind.TRUNCATED);
    }

    @Test
    void aCallWithNoNameIsNotThisProtocol() {
        assertThat(streaming("0 x - {}", STOP).failure().kind()).isEqualTo(ErrorKind.PROTOCOL);
    }

    @Test
    void argumentsSentAsAnObjectKeepEveryDigit() {
        var server = events(delta("'function_call':{'name':'pay','arguments':{'sum':0.10000000000000000001}}"), STOP);
        assertThat(calls(server.reply())).isEqualTo("pay{`sum`:0.10000000000000000001}");
    }

    @Test
    void theReasonToolCallsWithNoCallIsAStop() {
        assertThat(events("{'choices':[{'finish_reason':'tool_calls'}]}")
                        .reply()
                        .finish())
                .isEqualTo(FinishReason.STOP);
    }
}
