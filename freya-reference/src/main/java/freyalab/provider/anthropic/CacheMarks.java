package freyalab.provider.anthropic;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Asks for prompt caching. The server stores a prefix only where a block has {@code cache_control}, and a request may
 * have four such marks. One mark at the very end is not enough: the newest user message holds the clock, which is gone
 * from there in the next turn, so no prefix that includes it is ever sent again after this turn.
 */
final class CacheMarks {
    private CacheMarks() {}

    static void addTo(ObjectNode body) {
        // The tools come first in the prompt, then the system text. Every session shares them.
        markLast(body.has("system") ? body.path("system") : body.path("tools"));

        // The history before the newest user message is what the next turn reads. The mark before that is where the
        // last turn wrote. It is repeated because the server looks only 20 blocks back from a mark.
        JsonNode messages = body.path("messages");
        for (int i = messages.size() - 1, turns = 0; i > 0 && turns < 2; i--) {
            if (AnthropicMessages.startsTurn(messages.get(i))) {
                markLast(messages.get(i - 1).path("content"));
                turns++;
            }
        }

        // The next step of this turn reads all of it. Without tools there is no next step, and a write costs extra.
        if (body.has("tools")) {
            markLast(messages.get(messages.size() - 1).path("content"));
        }
    }

    private static void markLast(JsonNode blocks) {
        if (blocks.path(blocks.size() - 1) instanceof ObjectNode last) {
            last.putObject("cache_control").put("type", "ephemeral");
        }
    }
}
