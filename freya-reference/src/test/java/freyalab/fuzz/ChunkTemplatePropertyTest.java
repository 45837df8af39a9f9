package freyalab.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;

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
        for (int i = 0; i < 1_000; i++) {
            // A damaged shape gives a damaged template, and a damaged chunk is compared with a good one.
            boolean damageAll = i % 4 == 0;
            long damage = random.nextLong();
            var body = new StringBuilder();
            for (int n = 0; n < 3; n++) {
                String text = n == 0 ? "high" : TEXTS.get(random.nextInt(TEXTS.size()));
                String chunk = shape.formatted(text, random.nextInt(200));
                body.append("data: ")
                        .append(damageAll || n == 2 ? damaged(chunk, new Random(damage)) : chunk)
                        .append("\n\n");
            }
            byte[] bytes = (body + "data: [DONE]\n\n").replace('\'', '"').getBytes(UTF_8);
            assertThatCode(() -> VendorReplies.check(Protocol.OPENAI, bytes))
                    .as(body.toString())
                    .doesNotThrowAnyException();
        }
    }

    private static String damaged(String chunk, Random random) {
        int from = random.nextInt(1_000) * chunk.length() / 1_000;
        int to = Math.min(chunk.length(), from + random.nextInt(1 << random.nextInt(5)));
        return chunk.substring(0, from) + DAMAGE.get(random.nextInt(DAMAGE.size())) + chunk.substring(to);
    }
}
