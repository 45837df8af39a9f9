package freyalab.kit.scripted;

import freyalab.support.Json;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A tool, or a block of the system text or of a message, in a request to Anthropic.
 *
 * @param path where it stands, as the vendor's errors write it: {@code messages.2.content.0}
 * @param role {@code tools}, {@code system}, {@code user} or {@code assistant}
 */
record AnthropicBlock(String path, String role, JsonNode json) {
    /** All of a request's blocks, in the order in which the model reads them. */
    static List<AnthropicBlock> allOf(JsonNode body) {
        var blocks = new ArrayList<>(listed("tools", "tools", Fields.array(body, "tools")));
        if (body.hasNonNull("system") && !body.path("system").asString("-").isEmpty()) {
            blocks.addAll(contentOf(body, "system", "system", "system"));
        }
        List<JsonNode> messages = Fields.nonEmptyArray(body, "messages");
        for (int i = 0; i < messages.size(); i++) {
            JsonNode message = messages.get(i);
            String path = "messages." + i;
            String role = message.path("role").asString("");
            AnthropicFields.allowOnly(message, path + ".", "role content");
            if (!role.equals("user") && !role.equals("assistant")) {
                throw Refusal.invalid(path + ".role: must be 'user' or 'assistant'. System text goes in `system`.");
            }
            List<AnthropicBlock> content = contentOf(message, "content", path + ".content", role);
            if (content.isEmpty()) {
                throw Refusal.invalid(path + ": all messages must have non-empty content");
            }
            blocks.addAll(content);
        }
        return blocks;
    }

    /** Blocks of one role that follow each other. The vendor joins neighbouring messages in this way. */
    static List<List<AnthropicBlock>> byRole(List<AnthropicBlock> blocks) {
        var runs = new ArrayList<List<AnthropicBlock>>();
        int start = 0;
        for (int i = 1; i <= blocks.size(); i++) {
            if (i == blocks.size() || !blocks.get(i).role.equals(blocks.get(start).role)) {
                runs.add(blocks.subList(start, i));
                start = i;
            }
        }
        return runs;
    }

    String type() {
        return json.path("type").asString("");
    }

    boolean is(String type) {
        return type().equals(type);
    }

    boolean isThought() {
        return is("thinking") || is("redacted_thinking");
    }

    /** A string that must be there. */
    String text(String field) {
        if (!json.path(field).isString()) {
            throw refusal(field + " is required, and must be a string");
        }
        return json.path(field).stringValue();
    }

    /** The blocks inside a tool's result. */
    List<AnthropicBlock> inner() {
        boolean none = !json.hasNonNull("content")
                || json.path("content").asString("-").isEmpty();
        return none ? List.of() : contentOf(json, "content", path + ".content", role);
    }

    /** Extends the hash of all that comes before it. A cache mark is no part of the prompt, so it may move. */
    long hashAfter(long before) {
        ObjectNode unmarked = json.asObject().deepCopy();
        unmarked.remove("cache_control");
        return PrefixCache.extend(before, role + unmarked);
    }

    Refusal refusal(String reason) {
        return Refusal.invalid(path + ": " + reason);
    }

    /** A string stands for one block of text. */
    private static List<AnthropicBlock> contentOf(JsonNode parent, String field, String path, String role) {
        JsonNode content = parent.path(field);
        if (content.isString()) {
            ObjectNode text = Json.MAPPER.createObjectNode().put("type", "text");
            return listed(path, role, List.of(text.set("text", content)));
        }
        if (!content.isArray()) {
            throw Refusal.invalid(path + ": must be a string or a list of blocks");
        }
        return listed(path, role, Fields.array(parent, field));
    }

    private static List<AnthropicBlock> listed(String path, String role, List<JsonNode> items) {
        var blocks = new ArrayList<AnthropicBlock>();
        for (JsonNode item : items) {
            var block = new AnthropicBlock(path + "." + blocks.size(), role, item);
            if (!item.isObject()) {
                throw block.refusal("must be an object");
            }
            blocks.add(block);
        }
        return blocks;
    }
}
