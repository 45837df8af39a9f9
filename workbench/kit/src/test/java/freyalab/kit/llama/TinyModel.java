package freyalab.kit.llama;

import freyalab.kit.llama.Gguf.Count;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A model that says the same pieces, one token each, whatever it is asked. It needs no download, and still takes the
 * real server through its template, tokenizer and tool-call parser. It proves the wire, never the quality of answers.
 *
 * <p>Its one layer is all zeros, so a token's embedding reaches the output as it is. That embedding has a single 1,
 * which marks how many pieces have been said, and the output weights map each such state to the next token.
 */
final class TinyModel {
    private static final int WIDTH = 64;
    private static final int START = 1;
    private static final int END = 2;

    private static final int NORMAL = 1;
    private static final int UNKNOWN = 2;
    private static final int CONTROL = 3;
    private static final int BYTE = 6;

    private static final String TEMPLATE = """
            {%- if tools %}<|im_start|>system
            Tools: {{ tools | tojson }}
            Call one as <tool_call>
            {"name": <function-name>, "arguments": <args-json-object>}
            </tool_call><|im_end|>
            {% endif %}
            {%- for m in messages %}<|im_start|>{{ m.role }}
            {% if m.reasoning_content %}<think>{{ m.reasoning_content }}</think>{% endif %}{{ m.content or '' }}
            {%- for c in m.tool_calls or [] %}<tool_call>
            {"name": "{{ c.function.name }}", "arguments": {{ c.function.arguments | tojson }}}
            </tool_call>{% endfor %}<|im_end|>
            {% endfor %}
            {%- if add_generation_prompt %}<|im_start|>assistant
            {% endif %}""";

    private TinyModel() {}

    static void write(Path file, List<String> pieces) throws IOException {
        if (pieces.size() >= WIDTH || Set.copyOf(pieces).size() < pieces.size()) {
            throw new IllegalArgumentException("give fewer than " + WIDTH + " pieces, all different");
        }
        var tokens = new ArrayList<>(List.of("<unk>", "<|im_start|>", "<|im_end|>"));
        IntStream.range(0, 256).forEach(b -> tokens.add("<0x%02X>".formatted(b)));
        pieces.forEach(piece -> tokens.add(piece.replace(' ', '▁')));
        var kinds = new ArrayList<>(List.of(UNKNOWN, CONTROL, CONTROL));
        kinds.addAll(Collections.nCopies(256, BYTE));
        kinds.addAll(Collections.nCopies(pieces.size(), NORMAL));
        Gguf.write(file, settings(tokens, kinds), weights(tokens.size(), tokens.size() - pieces.size()));
    }

    private static Map<String, Object> settings(List<String> tokens, List<Integer> kinds) {
        return Map.ofEntries(
                Map.entry("general.architecture", "llama"),
                Map.entry("llama.context_length", new Count(32_768)),
                Map.entry("llama.embedding_length", new Count(WIDTH)),
                Map.entry("llama.feed_forward_length", new Count(WIDTH)),
                Map.entry("llama.block_count", new Count(1)),
                Map.entry("llama.attention.head_count", new Count(1)),
                Map.entry("llama.attention.layer_norm_rms_epsilon", 1e-5f),
                Map.entry("tokenizer.ggml.model", "llama"),
                Map.entry("tokenizer.ggml.bos_token_id", new Count(START)),
                Map.entry("tokenizer.ggml.eos_token_id", new Count(END)),
                Map.entry("tokenizer.ggml.tokens", tokens),
                Map.entry("tokenizer.ggml.token_type", kinds),
                Map.entry("tokenizer.ggml.scores", Collections.nCopies(tokens.size(), 0f)),
                Map.entry("tokenizer.chat_template", TEMPLATE));
    }

    private static Map<String, float[][]> weights(int vocabulary, int firstPiece) {
        float[][] embedding = new float[vocabulary][WIDTH];
        float[][] output = new float[vocabulary][WIDTH];
        for (int token = 0; token < vocabulary; token++) {
            int said = Math.max(0, token - firstPiece + 1);
            embedding[token][said] = 1;
            output[firstPiece + said < vocabulary ? firstPiece + said : END][said] = 10;
        }
        var weights = new LinkedHashMap<>(Map.of("token_embd.weight", embedding, "output.weight", output));
        float[][] ones = new float[1][WIDTH];
        Arrays.fill(ones[0], 1);
        for (String norm : List.of("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm")) {
            weights.put(norm + ".weight", ones);
        }
        for (String part : List.of("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down")) {
            weights.put("blk.0." + part + ".weight", new float[WIDTH][WIDTH]);
        }
        return weights;
    }
}
