package freyalab.kit.scripted;

import static freyalab.kit.scripted.Call.HI;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.message.AssistantMessage;
import freyalab.support.Cancellation;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StrictnessTest {
    private final ScriptedProvider provider = new ScriptedProvider(request -> new AssistantMessage("ok"));

    private Call send(String messages) throws IOException {
        return Call.to(
                provider,
                "'messages':["
                        + messages.replace("USER", "{'role':'user','content':'hi'}")
                                .replace("SYSTEM", "{'role':'system','content':'be brief'}")
                                .replace("ANSWER", "{'role':'assistant','content':'ok'}")
                                .replace(
                                        "CALL",
                                        "{'role':'assistant','tool_calls':[{'id':'c1','function':{'name':'f','arguments':'{}'}}]}")
                                .replace("RESULT", "{'role':'tool','tool_call_id':'c1','content':'42'}")
                                .replace(
                                        "IMAGE",
                                        "{'role':'user','content':[{'type':'image_url','image_url':{'url':'data:image/png;base64,AA'}}]}")
                        + "]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            USER,RESULT                 | orphan_tool_result
            USER,CALL,RESULT,RESULT     | orphan_tool_result
            USER,CALL                   | unanswered_tool_call
            USER,CALL,USER,RESULT       | unanswered_tool_call
            IMAGE                       | unsupported_content
            ""                          | invalid_value
            {'role':'user'}             | invalid_value
            {'role':'bot','content':''} | invalid_value
            7                           | invalid_value
            """)
    void aHistoryThatAVendorRefusesIsRefused(String messages, String code) throws IOException {
        Call call = send(messages);
        assertThat(call.status()).isEqualTo(400);
        assertThat(call.at("/error/code").asString()).isEqualTo(code);
    }

    @ParameterizedTest
    @ValueSource(strings = {"USER,USER", "SYSTEM,ANSWER,USER", "USER,SYSTEM", "USER,CALL,RESULT,USER"})
    void rolesMustAlternateOnlyWhenThatIsAskedFor(String messages) throws IOException {
        assertThat(send(messages).status()).isEqualTo(200);
        provider.alternatingRoles(true);
        assertThat(send(messages).at("/error/code").asString()).isEqualTo("role_order");
        assertThat(send("SYSTEM,USER,CALL,RESULT,ANSWER,USER").status()).isEqualTo(200);
    }

    @Test
    void anImageIsTakenByAModelThatAcceptsImages() throws IOException {
        provider.accepting("image");
        assertThat(send("IMAGE").status()).isEqualTo(200);
        assertThat(provider.model().accepts("image")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "inputPrice':1",
                "top_k':1",
                "max_tokens':0",
                "stream':'yes'",
                "stop':[1]",
                "temperature':'hot'",
                "tools':{}"
            })
    void aWrongParameterIsRefusedByName(String field) throws IOException {
        Call call = Call.to(provider, HI + ",'" + field);
        assertThat(call.status()).isEqualTo(400);
        assertThat(call.at("/error/message").asString()).contains(field.substring(0, field.indexOf('\'')));
    }

    @Test
    void documentedParametersAreAcceptedAndMayBeNull() throws IOException {
        String fields =
                ",'user':'u','store':false,'n':2,'stop':null,'tools':null,'top_p':1,'tool_choice':{'type':'function'}";
        assertThat(Call.to(provider, HI + fields).at("/choices")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[]", "{}"})
    void aBodyThatIsNoRequestIsRefused(String body) {
        assertThat(Call.open(provider, body, new Cancellation()).status()).isEqualTo(400);
    }

    @Test
    void theWindowMustHoldThePromptAndTheRoomForTheReply() throws IOException {
        provider.window(20);
        assertThat(Call.to(provider, HI + ",'max_tokens':12")
                        .at("/usage/prompt_tokens")
                        .asInt())
                .isEqualTo(8);
        assertThat(Call.to(provider, HI + ",'max_tokens':13").at("/error/code").asString())
                .isEqualTo("context_length_exceeded");
    }

    @Test
    void aScriptThatRunsOutFailsAtOnceAndARefusalUsesNoReply() throws IOException {
        var once = new ScriptedProvider(Script.of("only")).recording();
        Call.to(once, HI + ",'oops':1");
        assertThat(Call.to(once, HI).status()).isEqualTo(200);
        assertThat(Call.to(once, HI).status()).isEqualTo(400);
        assertThat(once.requests()).hasSize(2);
        assertThat(once.refusals()).hasSize(2).last().asString().contains("run out");
    }

    @Test
    void nothingIsRecordedUnlessAskedFor() throws IOException {
        send("USER");
        send("RESULT");
        assertThat(List.of(provider.requests(), provider.refusals())).allMatch(List::isEmpty);
    }
}
