package freyalab.kit.scripted;

import freyalab.token.RequestSize;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import tools.jackson.databind.JsonNode;

/**
 * Anthropic's rules for its cache. A prompt is stored only up to a block that has a {@code cache_control} mark. It is
 * found again only from a mark on that block, or on one soon after it.
 */
final class AnthropicCache {
    private static final int MAX_MARKS = 4;
    private static final int LOOKBACK_BLOCKS = 20;

    private AnthropicCache() {}

    static void checkMarks(JsonNode body, List<AnthropicBlock> blocks) {
        Map<Integer, JsonNode> marks = marks(body, blocks);
        if (marks.size() > MAX_MARKS) {
            throw Refusal.invalid("A maximum of " + MAX_MARKS + " blocks with cache_control may be provided. Found "
                    + marks.size() + ".");
        }
        boolean afterShort = false;
        for (var mark : marks.entrySet()) {
            AnthropicBlock block = blocks.get(mark.getKey());
            AnthropicFields.allowOnly(mark.getValue(), block.path() + ".cache_control.", "type ttl");
            String ttl = mark.getValue().path("ttl").asString("5m");
            if (!mark.getValue().path("type").asString("").equals("ephemeral") || !ttl.matches("5m|1h")) {
                throw block.refusal("cache_control needs the type 'ephemeral', and its ttl can be '5m' or '1h'");
            }
            if (afterShort && ttl.equals("1h")) {
                throw block.refusal("a cache_control of '1h' must not come after one of '5m'");
            }
            afterShort = ttl.equals("5m");
        }
    }

    static PrefixCache.Use visit(ChatRequest chat, PrefixCache cache, RequestSize size) {
        JsonNode body = chat.incoming().body();
        List<AnthropicBlock> blocks = AnthropicBlock.allOf(body);
        // The hash at n is that of the first n blocks.
        long[] hashes = new long[blocks.size() + 1];
        hashes[0] = PrefixCache.extend(0, chat.model());
        for (int i = 0; i < blocks.size(); i++) {
            hashes[i + 1] = blocks.get(i).hashAfter(hashes[i]);
        }
        List<Integer> ends =
                marks(body, blocks).keySet().stream().map(at -> at + 1).toList();
        int found = 0;
        for (int end : ends) {
            for (int n = end; n > Math.max(found, end - LOOKBACK_BLOCKS); n--) {
                found = cache.holds(hashes[n]) ? n : found;
            }
        }
        ends.forEach(end -> cache.touch(hashes[end]));
        IntSupplier read = tokens(blocks.subList(0, found), size);
        IntSupplier marked = tokens(blocks.subList(0, ends.isEmpty() ? 0 : ends.get(ends.size() - 1)), size);
        return new PrefixCache.Use(read, () -> marked.getAsInt() - read.getAsInt());
    }

    /** By the index of their blocks. A mark at the top of the request stands for one on the last block. */
    private static Map<Integer, JsonNode> marks(JsonNode body, List<AnthropicBlock> blocks) {
        var marks = new TreeMap<Integer, JsonNode>();
        for (int i = 0; i < blocks.size(); i++) {
            if (blocks.get(i).json().hasNonNull("cache_control")) {
                marks.put(i, blocks.get(i).json().path("cache_control"));
            }
        }
        if (body.hasNonNull("cache_control")) {
            marks.putIfAbsent(blocks.size() - 1, body.path("cache_control"));
        }
        return marks;
    }

    private static IntSupplier tokens(List<AnthropicBlock> prefix, RequestSize size) {
        return () -> size.of(AnthropicRequests.toRequest(prefix, Map.of())) - RequestSize.REPLY_OPENING;
    }
}
