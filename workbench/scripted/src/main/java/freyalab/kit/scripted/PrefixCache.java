package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.token.RequestSize;
import freyalab.token.TokenCounter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;

/**
 * Remembers how earlier prompts began, as a vendor's cache does: in blocks, each known by a hash of itself and of all
 * that came before it. So one changed character is a miss for everything after it. Safe for any thread.
 */
final class PrefixCache {
    static final int BLOCK_CHARS = 64;
    static final int MAX_BLOCKS = 65_536;

    /** Least recently used first. */
    private final Set<Long> blocks = new LinkedHashSet<>();

    private final TokenCounter counter;
    private final RequestSize size;

    /** A message or a tool: its kind, its text, and whatever else tells it from another. */
    private record Part(String kind, String text, String rest, IntSupplier tokens) {}

    /** How many tokens of a prompt came from the cache, and how many the vendor bills for storing. */
    record Use(IntSupplier read, IntSupplier written) {}

    PrefixCache(TokenCounter counter) {
        this.counter = counter;
        this.size = new RequestSize(counter);
    }

    /** Stores the prompt. The result counts its tokens that were here before, and only then needs the tokenizer. */
    synchronized IntSupplier visit(Request request) {
        var hits = new ArrayList<IntSupplier>();
        long hash = 0xcbf29ce484222325L;
        for (Part part : inTemplateOrder(request)) {
            hash = extend(hash, part.kind());
            int known = 0;
            int at = 0;
            for (; at + BLOCK_CHARS <= part.text().length(); at += BLOCK_CHARS) {
                hash = extend(hash, part.text().substring(at, at + BLOCK_CHARS));
                known = touch(hash) ? at + BLOCK_CHARS : known;
            }
            hash = extend(extend(hash, part.text().substring(at)), part.rest());
            String start = part.text().substring(0, known);
            hits.add(touch(hash) ? part.tokens() : () -> counter.count(start));
        }
        return () -> hits.stream().mapToInt(IntSupplier::getAsInt).sum();
    }

    synchronized boolean holds(long block) {
        return blocks.contains(block);
    }

    /** Marks the block as just used, and says whether it was here. */
    synchronized boolean touch(long block) {
        boolean known = blocks.remove(block);
        blocks.add(block);
        if (blocks.size() > MAX_BLOCKS) {
            blocks.remove(blocks.iterator().next());
        }
        return known;
    }

    /** Chat templates write the tools between the system text and the conversation. */
    private List<Part> inTemplateOrder(Request request) {
        var parts = new ArrayList<Part>();
        request.messages().forEach(m -> parts.add(new Part(m.role(), m.content(), rest(m), () -> size.of(m))));
        parts.addAll(
                parts.get(0).kind().equals("system") ? 1 : 0,
                request.tools().stream()
                        .map(tool -> new Part(tool.name(), tool.description(), tool.schema(), () -> size.of(tool)))
                        .toList());
        return parts;
    }

    private static String rest(Message message) {
        if (message instanceof AssistantMessage assistant) {
            return assistant.reasoning() + assistant.toolCalls();
        }
        return message instanceof UserMessage user ? user.attachments().toString() : "";
    }

    /** FNV-1a, with the length mixed in so that moving a boundary changes the hash. */
    static long extend(long hash, String text) {
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
        }
        return (hash ^ text.length()) * 0x100000001b3L;
    }
}
