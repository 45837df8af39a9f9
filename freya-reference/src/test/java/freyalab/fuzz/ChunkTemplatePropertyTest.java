package freyalab.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.config.Endpoint.Protocol;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The short cut for OpenAI's chunks must mean the same as the parser, also for a damaged chunk. ' stands for ". */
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
                check(first, other, replace(first, at, 0, damage));
                // Here the template is made from a damaged chunk.
                int length = random.nextInt(1 << random.nextInt(5));
                check(replace(first, at, length, damage), replace(other, at, length, damage), other);
            }
        }
    }

    private static String replace(String chunk, int at, int length, String damage) {
        return chunk.substring(0, Math.min(at, chunk.length()))
                + damage
                + chunk.substring(Math.min(at + length, chunk.length()));
    }

    private static void check(String... chunks) {
        String body = "data: " + String.join("\n\ndata: ", chunks) + "\n\ndata: [DONE]\n\n";
        VendorReplies.checkShortCut(Protocol.OPENAI, body.replace('\'', '"').getBytes(UTF_8));
    }
}
