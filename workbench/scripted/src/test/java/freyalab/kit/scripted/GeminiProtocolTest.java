package freyalab.kit.scripted;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.message.AssistantMessage;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeminiProtocolTest {
    private static final String WHOLE = "/v1beta/models/m:generateContent";
    private static final String STREAM = "/v1beta/models/m:streamGenerateContent?alt=sse";
    private static final String HI = "{'contents':[USER]}";

    private ScriptedProvider provider = new ScriptedProvider(request -> new AssistantMessage("High tide"));

    private Call send(String path, String body) throws IOException {
        return Call.to(
                provider,
                path,
                body.replace("USER", "{'parts':[{'text':'hi'}]}")
                        .replace("UNSIGNED", "{'role':'model','parts':[{'functionCall':{'name':'f'}}]}")
                        .replace("CALLS", "{'role':'model','parts':[SIGNED,{'functionCall':{'name':'f'}}]}")
                        .replace("CALL", "{'role':'model','parts':[SIGNED]}")
                        .replace(
                                "SIGNED",
                                "{'functionCall':{'name':'f','args':{}},'thoughtSignature':'skip_thought_signature_validator'}")
                        .replace("RESULTS", "{'role':'user','parts':[PART,PART]}")
                        .replace("RESULT", "{'role':'user','parts':[PART]}")
                        .replace("PART", "{'functionResponse':{'name':'f','response':{'n':42}}}")
                        .replace("IMAGE", "{'parts':[{'inlineData':{'mimeType':'image/png','data':'AA=='}}]}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            [USER,RESULT]                                                             | ORPHAN_TOOL_RESULT
            [USER,CALL]                                                               | UNANSWERED_TOOL_CALL
            [USER,CALLS,RESULT,RESULT]                                                | UNANSWERED_TOOL_CALL
            [USER,UNSIGNED,RESULT]                                                    | MISSING_SIGNATURE
            [USER,{'role':'model','parts':[{'text':'a','thoughtSignature':'eA=='}]},USER] | INVALID_SIGNATURE
            [USER,{'role':'model','parts':[{'thinking':'a','signature':'eA=='}]},USER] | UNKNOWN_PARAMETER
            [IMAGE]                                                                   | UNSUPPORTED_CONTENT
            []                                                                        | INVALID_VALUE
            [{'parts':[]}]                                                            | INVALID_VALUE
            [{'role':'assistant','parts':[{'text':'a'}]}]                             | INVALID_VALUE
            [USER],'generationConfig':{'candidateCount':9}                            | INVALID_VALUE
            [USER],'generationConfig':{'maxTokens':9}                                 | UNKNOWN_PARAMETER
            [USER],'messages':[]                                                      | UNKNOWN_PARAMETER
            [USER],'tools':[{'functionDeclarations':[{'name':'9'}]}]                  | INVALID_VALUE
            [USER],'tools':[{'functionDeclarations':[{'name':'f','parameters':{'items':{'const':1}}}]}] | UNKNOWN_PARAMETER
            """)
    void aRequestThatGeminiRefusesIsRefused(String contents, String reason) throws IOException {
        Call call = send(WHOLE, "{'contents':" + contents + "}");
        assertThat(call.status()).isEqualTo(400);
        assertThat(call.at("/error/status").asString()).isEqualTo("INVALID_ARGUMENT");
        assertThat(call.at("/error/details/0/reason").asString()).isEqualTo(reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"USER,CALLS,RESULTS", "USER,UNSIGNED,RESULT,USER"})
    void onlyTheFirstCallOfAReplyInTheLatestTurnNeedsASignature(String contents) throws IOException {
        assertThat(send(WHOLE, "{'contents':[" + contents + "]}").status()).isEqualTo(200);
    }

    @Test
    void aStreamEndsWithTheFinishReasonAndTheUsage() throws IOException {
        Call call = send(STREAM, HI);
        assertThat(call.each("/candidates/0/content/parts/0/text")).containsExactly("High", " tide", "");
        assertThat(call.each("/candidates/0/finishReason")).containsExactly("STOP");
        assertThat(call.each("/usageMetadata/totalTokenCount")).containsExactly("10");
        assertThat(call.text()).doesNotContain("[DONE]");
        assertThat(send(STREAM.replace("?alt=sse", ""), HI).text()).contains("add ?alt=sse");
    }

    @Test
    void aWholeReplyHonoursStopSequencesAndTheCandidateCount() throws IOException {
        Call call = send(WHOLE, "{'contents':[USER],'generationConfig':{'stopSequences':[' t'],'candidateCount':2}}");
        assertThat(call.at("/candidates/1/content/parts/0/text").asString()).isEqualTo("High");
        assertThat(call.at("/modelVersion").asString()).isEqualTo("m");
    }

    @Test
    void argumentsThatAreNoObjectEndTheReplyAsMalformed() throws IOException {
        provider = new ScriptedProvider(request -> Script.call("f", "{"));
        assertThat(send(WHOLE, HI).text()).contains("MALFORMED_FUNCTION_CALL").doesNotContain("functionCall");
    }

    @Test
    void aRateLimitGivesItsWaitInTheBody() throws IOException {
        provider.failNext(Fault.Status.rateLimit(Duration.ofMillis(1500)));
        assertThat(send(STREAM, HI).text()).contains("RESOURCE_EXHAUSTED", "\"retryDelay\":\"1.500s\"");
    }
}
