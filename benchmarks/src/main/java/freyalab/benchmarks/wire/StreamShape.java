package freyalab.benchmarks.wire;

import freyalab.config.Endpoint.Protocol;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * How a real server writes the chunks of a reply: its fields, their order, and what changes from chunk to chunk. The
 * manual's page on performance names the source of each shape. In the JSON here, ' stands for ".
 */
public enum StreamShape {
    /** Each chunk ends in random letters and digits, so that its size does not reveal its text. */
    OPENAI("openai-padded-stream") {
        @Override
        List<String> chunks(List<String> pieces) {
            var random = new Random(1);
            var chunks = new ArrayList<String>();
            chunks.add(chunk(choice("{'role':'assistant','content':'','refusal':null}", "null"), "null", 2, random));
            for (String piece : pieces) {
                String delta = "{'content':" + quoted(piece) + "}";
                chunks.add(chunk(choice(delta, "null"), "null", piece.length(), random));
            }
            chunks.add(chunk(choice("{}", "'stop'"), "null", 6, random));
            chunks.add(chunk("", usage(pieces, ""), 0, random));
            return chunks;
        }

        /** The text and the padding together are one character short of a multiple of 16. */
        private String chunk(String choice, String usage, int textLength, Random random) {
            var padding = new StringBuilder();
            random.ints(15 - textLength % 16, 0, PADDING.length()).forEach(i -> padding.append(PADDING.charAt(i)));
            return "{'id':'chatcmpl-9f3Kq7ZxW2mB5nR8tY1uVcD4eHs6L','object':'chat.completion.chunk','created':" + START
                    + ",'model':'gpt-4o-2024-08-06','service_tier':'default','system_fingerprint':'fp_7c1e09b5d2',"
                    + "'choices':[" + choice + "],'usage':" + usage + ",'obfuscation':'" + padding + "'}";
        }
    },

    /** The text comes first, and {@code created} is the time of each chunk. */
    LLAMA_CPP("llama-cpp-stream") {
        @Override
        List<String> chunks(List<String> pieces) {
            var chunks = new ArrayList<String>();
            chunks.add(chunk("null", "{'role':'assistant','content':null}", 0));
            for (String piece : pieces) {
                chunks.add(chunk("null", "{'content':" + quoted(piece) + "}", chunks.size()));
            }
            chunks.add(chunk("'stop'", "{}", pieces.size()));
            chunks.add("{'choices':[]," + labels(pieces.size()) + ",'usage':" + usage(pieces, "") + "}");
            return chunks;
        }

        private String chunk(String finish, String delta, int tokens) {
            return "{'choices':[{'finish_reason':" + finish + ",'index':0,'delta':" + delta + "}]," + labels(tokens)
                    + "}";
        }

        private String labels(int tokens) {
            return "'created':" + (START + tokens / LOCAL_TOKENS_A_SECOND)
                    + ",'id':'chatcmpl-Xw4Tn8bQe2LrV7cKs1ZuH5dJy9MfA3gP','model':'tide-mini.gguf',"
                    + "'system_fingerprint':'b1-3c585b3','object':'chat.completion.chunk'";
        }
    },

    /** A thinking model. Most of the reply is reasoning, and each chunk has both fields, one of them null. */
    DEEPSEEK("deepseek-stream") {
        @Override
        int reasoningPieces(int pieces) {
            return pieces * 3 / 4;
        }

        @Override
        List<String> chunks(List<String> pieces) {
            var chunks = new ArrayList<String>();
            chunks.add(chunk("{'role':'assistant','content':null,'reasoning_content':''}", "null", "null"));
            for (int i = 0; i < pieces.size(); i++) {
                String delta = i < reasoningPieces(pieces.size())
                        ? "{'content':null,'reasoning_content':" + quoted(pieces.get(i)) + "}"
                        : "{'content':" + quoted(pieces.get(i)) + ",'reasoning_content':null}";
                chunks.add(chunk(delta, "null", "null"));
            }
            String usage = usage(pieces, ",'prompt_cache_hit_tokens':0,'prompt_cache_miss_tokens':12");
            chunks.add(chunk("{'content':'','reasoning_content':null}", "'stop'", usage));
            return chunks;
        }

        private String chunk(String delta, String finish, String usage) {
            return "{'id':'5d0c7a41-83be-4f19-a6c2-9e47b1f8d350','object':'chat.completion.chunk','created':" + START
                    + ",'model':'deepseek-v4-flash','system_fingerprint':'3f9b60d2c8a14e75b0d94c61e2a7f583',"
                    + "'choices':[" + choice(delta, finish) + "],'usage':" + usage + "}";
        }
    },

    /** Each event has a name, and up to 15 spaces of padding before its last brace. */
    ANTHROPIC("anthropic-stream") {
        @Override
        public Protocol protocol() {
            return Protocol.ANTHROPIC;
        }

        @Override
        List<String> chunks(List<String> pieces) {
            String usage = "'usage':{'input_tokens':12,'cache_creation_input_tokens':0,'cache_read_input_tokens':0,"
                    + "'output_tokens':";
            var chunks = new ArrayList<String>();
            chunks.add(
                    "{'type':'message_start','message':{'model':'claude-sonnet-5-5','id':'msg_01Tq7Xw2Kb9ReZ4nVc6HsJ3d',"
                            + "'type':'message','role':'assistant','content':[],'stop_reason':null,'stop_sequence':null,"
                            + usage + "1}}}");
            chunks.add("{'type':'content_block_start','index':0,'content_block':{'type':'text','text':''}}");
            chunks.add("{'type':'ping'}");
            for (String piece : pieces) {
                chunks.add("{'type':'content_block_delta','index':0,'delta':{'type':'text_delta','text':"
                        + quoted(piece) + "}}");
            }
            chunks.add("{'type':'content_block_stop','index':0}");
            chunks.add("{'type':'message_delta','delta':{'stop_reason':'end_turn','stop_sequence':null}," + usage
                    + pieces.size() + "}}");
            chunks.add("{'type':'message_stop'}");
            return chunks;
        }

        @Override
        Stream<String> events(List<String> pieces) {
            var random = new Random(1);
            return chunks(pieces).stream().map(chunk -> {
                String type = chunk.split("'", 5)[3];
                String padded = chunk.substring(0, chunk.length() - 1) + " ".repeat(random.nextInt(16)) + "}";
                return "event: " + type + "\ndata: " + padded;
            });
        }
    };

    private static final long START = 1_767_225_600;
    private static final int LOCAL_TOKENS_A_SECOND = 30;
    private static final String PADDING = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

    private final String benchmark;

    StreamShape(String benchmark) {
        this.benchmark = benchmark;
    }

    /** The name on the command line. */
    public String benchmark() {
        return benchmark;
    }

    public Protocol protocol() {
        return Protocol.OPENAI;
    }

    /** The chunks as server-sent events, without the blank line that ends each. */
    Stream<String> events(List<String> pieces) {
        return Stream.concat(chunks(pieces).stream(), Stream.of("[DONE]")).map(data -> "data: " + data);
    }

    /** A chunk for each piece, between the chunks that open and end a reply. */
    abstract List<String> chunks(List<String> pieces);

    /** How many of the pieces, from the first on, are sent as reasoning. */
    int reasoningPieces(int pieces) {
        return 0;
    }

    private static String choice(String delta, String finish) {
        return "{'index':0,'delta':" + delta + ",'logprobs':null,'finish_reason':" + finish + "}";
    }

    private static String usage(List<String> pieces, String more) {
        return "{'prompt_tokens':12,'completion_tokens':" + pieces.size() + ",'total_tokens':" + (12 + pieces.size())
                + ",'prompt_tokens_details':{'cached_tokens':0}" + more + "}";
    }

    private static String quoted(String piece) {
        return Json.MAPPER.writeValueAsString(piece);
    }
}
