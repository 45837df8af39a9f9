package freyalab.provider;

import static freyalab.provider.FakeServer.quotes;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.message.AssistantMessage;
import freyalab.provider.openai.OpenAi;
import freyalab.stream.TagThoughtFilter;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which chunks take the short cut. That it changes no meaning is a property test beside the fuzz targets. */
class ChunkTemplateTest {
    private static final String OPENAI = "{'id':'chatcmpl-1','object':'chat.completion.chunk','created':17,"
            + "'model':'gpt-4o','service_tier':'default','system_fingerprint':'fp_1','choices':[{'index':0,"
            + "'delta':{'content':'%s'},'logprobs':null,'finish_reason':null}],'usage':null,'obfuscation':'q%d'}";
    private static final String LLAMA_CPP = "{'choices':[{'finish_reason':null,'index':0,'delta':{'content':'%s'}}],"
            + "'created':17%d,'id':'chatcmpl-1','model':'tiny.gguf','object':'chat.completion.chunk'}";
    private static final String DEEPSEEK = "{'id':'5d0c-7a41','created':17,'choices':[{'index':0,"
            + "'delta':{'content':'%s','reasoning_content':null},'finish_reason':null}],'usage':null}";
    private static final String REASONING = "{'choices':[{'delta':{'content':null,'reasoning_content':'%s'}}]}";

    private final ReplyBuilder reply = new ReplyBuilder(
            ReplyListener.NONE, TagThoughtFilter::new, false, new AssembledCalls(ToolCallAssembler::new, 0));
    private final Vendor.ChunkReader reader = new OpenAi().chunkReader(reply);

    @ParameterizedTest
    @ValueSource(strings = {OPENAI, LLAMA_CPP, DEEPSEEK})
    void onlyTheFirstChunkOfTextIsParsed(String shape) {
        assertThat(takesShortCut(shape, "first", 1)).isFalse();
        assertThat(takesShortCut(shape, " 涨潮 🌊", 22)).isTrue();
        assertThat(takesShortCut(shape, "", 3)).isTrue();
        assertThat(takesShortCut(shape, "\\n`\\u6f6e`", 4444)).isTrue();
        assertThat(reply.toReply().message().content()).isEqualTo(" 涨潮 🌊\n\"潮\"");
    }

    @Test
    void theAnswerAfterLongReasoningGetsANewTemplate() {
        assertThat(IntStream.range(0, 100).filter(i -> takesShortCut(REASONING, "r", i)))
                .hasSize(99);
        assertThat(IntStream.range(0, 100).filter(i -> takesShortCut(DEEPSEEK, "a", i)))
                .hasSize(99);
        assertThat(reply.toReply().message())
                .returns("r".repeat(99), AssistantMessage::reasoning)
                .returns("a".repeat(99), AssistantMessage::content);
    }

    private boolean takesShortCut(String shape, String text, int filler) {
        return reader.readUnparsed(quotes(shape.formatted(text, filler)));
    }
}
