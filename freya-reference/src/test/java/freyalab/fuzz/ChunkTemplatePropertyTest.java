package freyalab.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.config.Endpoint.Protocol;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The short cut for chunks of text must mean the same as the parser, also for a damaged chunk. ' stands for ". */
class ChunkTemplatePropertyTest {
    private static final List<String> TEXTS =
            List.of("high", " 涨潮 🌊", "", ".\\n", "\\'a\\'", "\\\\", "\\ud83c", "\\udf0a", "<think>", "</think>");
    private static final List<String> DAMAGE = List.of(
            "",
            "'",
            "{",
            "}",
            "]",
            ",",
            ":",
            " ",
            "0",
            "x",
            "٣",
            "\\",
            "\\u",
            "\t",
            "null",
            "7".repeat(1_001),
            "','error':'full",
            ",'error':1",
            ",'usage':{'prompt_tokens':5}",
            ",'content':'more'",
            "','reasoning':'hm");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':'r','created':17,'choices':[{'delta':{'content':'%s'},'finish_reason':null}],'obfuscation':'q%d'}",
                "{'choices':[{'finish_reason':null,'index':0,'delta':{'content':'%s'}}],'created':1%d,'id':'r'}",
                "{'id':'r','choices':[{'delta':{'content':null,'reasoning_content':'%s'}}],'usage':null}",
                "{'choices':[{'delta':{'role':'assistant','content':'','reasoning':'%s'}}]}",
                "{'choices':[{'delta':{'content':'%s','reasoning':'hm'}}]}",
                "{'choices':[{'delta':{'content':'%s'},'finish_reason':'length'}]}",
                "{'choices':[{'delta':{'content':'%s'}},{'delta':{'content':'too'}}]}",
                "{'choices':[{'delta':{'content':'%s'}}],'usage':{'prompt_tokens':1%d}}",
                "{'choices':[{'message':{'content':'%s'}}]}"
            })
    void anyChunksMeanTheSameWithAndWithoutIt(String shape) {
        var random = new Random(1);
        String first = shape.formatted("high", 7);
        for (int at = 0; at <= first.length(); at++) {
            for (String damage : DAMAGE) {
                String other = shape.formatted(TEXTS.get(random.nextInt(TEXTS.size())), random.nextInt(200));
                check(Protocol.OPENAI, first, other, replace(first, at, 0, damage), "[DONE]");
                // Here the template is made from a damaged chunk.
                int length = random.nextInt(1 << random.nextInt(5));
                check(
                        Protocol.OPENAI,
                        replace(first, at, length, damage),
                        replace(other, at, length, damage),
                        other,
                        "[DONE]");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"text, text, text", "thinking, thinking, thinking", "tool_use, input_json, partial_json"})
    void anthropicsDeltasMeanTheSameWithAndWithoutIt(String block, String type, String field) {
        var random = new Random(1);
        String start = "{'type':'content_block_start','index':1,'content_block':{'type':'" + block + "','name':'f'}}";
        String shape =
                "{'type':'content_block_delta','index':1,'delta':{'type':'" + type + "_delta','" + field + "':'%s'}%s}";
        String end =
                "{'type':'content_block_delta','index':1,'delta':{'signature':'S'}}\n\ndata: {'type':'message_stop'}";
        for (int at = 0; at <= shape.length(); at++) {
            for (String damage : DAMAGE) {
                String delta = shape.formatted(TEXTS.get(random.nextInt(TEXTS.size())), " ".repeat(random.nextInt(3)));
                check(Protocol.ANTHROPIC, start, delta, replace(delta, at, random.nextInt(3), damage), end);
            }
        }
    }

    private static String replace(String chunk, int at, int length, String damage) {
        return chunk.substring(0, Math.min(at, chunk.length()))
                + damage
                + chunk.substring(Math.min(at + length, chunk.length()));
    }

    private static void check(Protocol protocol, String... chunks) {
        String body = "data: " + String.join("\n\ndata: ", chunks) + "\n\n";
        VendorReplies.checkShortCut(protocol, body.replace('\'', '"').getBytes(UTF_8));
    }
}
