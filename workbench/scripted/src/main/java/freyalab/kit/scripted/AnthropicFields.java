package freyalab.kit.scripted;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What Anthropic requires of each block by itself. The fields are those of its official SDK. */
final class AnthropicFields {
    private static final Pattern ID = Pattern.compile("[a-zA-Z0-9_-]+");
    private static final Pattern CALLED_NAME = Pattern.compile("[a-zA-Z0-9_-]{1,200}");
    private static final int MAX_IMAGE_CHARS = 5 << 20;

    /** How a file of each type begins. */
    private static final Map<String, String> IMAGE_STARTS =
            Map.of("image/png", "\u0089PNG", "image/jpeg", "\u00ff\u00d8", "image/gif", "GIF8", "image/webp", "RIFF");

    private static final Map<String, String> FIELDS = Map.of(
            "text", "type text cache_control citations",
            "image", "type source cache_control transformations",
            "tool_use", "type id name input cache_control caller toolset_name",
            "tool_result", "type tool_use_id content is_error cache_control status toolset_name",
            "thinking", "type thinking signature",
            "redacted_thinking", "type data");

    private static final Map<String, List<String>> TYPES_BY_ROLE = Map.of(
            "system", List.of("text"),
            "user", List.of("text", "image", "tool_result"),
            "assistant", List.of("text", "tool_use", "thinking", "redacted_thinking"));

    private AnthropicFields() {}

    /** @param names separated by white space */
    static void allowOnly(JsonNode object, String pathAndDot, String names) {
        List<String> allowed = List.of(names.split("\\s+"));
        for (String name : object.propertyNames()) {
            if (!allowed.contains(name)) {
                throw Refusal.invalid(pathAndDot + name + ": Extra inputs are not permitted");
            }
        }
    }

    static void check(AnthropicBlock block) {
        if (block.role().equals("tools")) {
            checkTool(block);
        } else {
            check(block, TYPES_BY_ROLE.getOrDefault(block.role(), List.of()));
        }
    }

    private static void check(AnthropicBlock block, List<String> types) {
        require(types.contains(block.type()), block, "the type must be one of " + types + " here");
        allowOnly(block.json(), block.path() + ".", FIELDS.getOrDefault(block.type(), ""));
        switch (block.type()) {
            case "text" -> {
                require(!block.text("text").isEmpty(), block, "text content blocks must be non-empty");
                require(!block.text("text").isBlank(), block, "text content blocks must contain non-whitespace text");
            }
            case "image" -> checkImage(block);
            case "tool_use" -> {
                requireMatch(block, "id", ID);
                requireMatch(block, "name", CALLED_NAME);
                require(block.json().path("input").isObject(), block, "input must be an object");
            }
            case "tool_result" -> checkResult(block);
            default -> {} // AnthropicThinking checks thoughts.
        }
    }

    private static void checkTool(AnthropicBlock tool) {
        allowOnly(tool.json(), tool.path() + ".", """
                type name description input_schema cache_control strict allowed_callers defer_loading
                eager_input_streaming input_examples""");
        require(tool.is("") || tool.is("custom"), tool, "this provider runs no tools of its own");
        JsonNode schema = tool.json().path("input_schema");
        require(schema.path("type").asString("").equals("object"), tool, "input_schema.type must be 'object'");
        require(
                Stream.of("oneOf", "allOf", "anyOf").noneMatch(schema::has),
                tool,
                "input_schema does not support oneOf, allOf, or anyOf at the top level");
    }

    private static void checkResult(AnthropicBlock result) {
        requireMatch(result, "tool_use_id", ID);
        boolean failed = Fields.flag(result.json(), "is_error");
        require(!failed || !result.inner().isEmpty(), result, "content cannot be empty if `is_error` is true");
        if (result.json().path("content").isArray()) {
            for (AnthropicBlock inner : result.inner()) {
                check(inner, failed ? List.of("text") : List.of("text", "image"));
                require(!inner.json().has("cache_control"), inner, "cache_control belongs on the tool_result");
            }
        }
    }

    private static void checkImage(AnthropicBlock image) {
        var source = new AnthropicBlock(
                image.path() + ".source", image.role(), image.json().path("source"));
        if (source.is("url")) {
            require(source.text("url").startsWith("https://"), source, "url must begin with https://");
            return;
        }
        require(source.is("base64"), source, "the type must be 'base64' or 'url'");
        allowOnly(source.json(), source.path() + ".", "type media_type data");
        String type = source.text("media_type");
        require(IMAGE_STARTS.containsKey(type), source, "media_type must be that of a JPEG, PNG, GIF or WebP image");
        require(source.text("data").length() <= MAX_IMAGE_CHARS, source, "image exceeds 5 MB maximum");
        try {
            String bytes = new String(Base64.getDecoder().decode(source.text("data")), ISO_8859_1);
            require(bytes.startsWith(IMAGE_STARTS.getOrDefault(type, "")), source, "the data is not " + type);
        } catch (IllegalArgumentException e) {
            throw source.refusal("invalid base64 data");
        }
    }

    private static void requireMatch(AnthropicBlock block, String field, Pattern pattern) {
        require(pattern.matcher(block.text(field)).matches(), block, field + " should match '^" + pattern + "$'");
    }

    private static void require(boolean holds, AnthropicBlock block, String rule) {
        if (!holds) {
            throw block.refusal(rule);
        }
    }
}
