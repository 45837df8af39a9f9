package freyalab.message;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Everything that a model is told in one call.
 *
 * @param parameters settings under the configuration's camelCase names, such as {@code maxTokens} or
 *     {@code stopSequences}, with plain JSON values (strings, numbers, booleans, lists and maps)
 */
public record Request(List<Message> messages, List<ToolSpec> tools, Map<String, Object> parameters) {
    /** The parameter that limits the reply's length. A model's settings have it under the same name. */
    public static final String MAX_TOKENS = "maxTokens";

    /**
     * The parameter that turns on the vendor's schema mode. Its value is the text of a JSON Schema for the answer. It
     * takes the place of a model's {@code responseFormat}.
     */
    public static final String RESPONSE_SCHEMA = "responseSchema";

    public Request {
        messages = List.copyOf(messages);
        tools = List.copyOf(tools);
        parameters = Map.copyOf(parameters);
    }

    public static Request of(Message... messages) {
        return new Request(List.of(messages), List.of(), Map.of());
    }

    public Request withParameter(String name, Object value) {
        var changed = new HashMap<>(parameters);
        changed.put(name, value);
        return new Request(messages, tools, changed);
    }

    public Request withoutParameter(String name) {
        var changed = new HashMap<>(parameters);
        changed.remove(name);
        return new Request(messages, tools, changed);
    }

    /** Whether it offers a tool or holds a tool's result. */
    public boolean involvesTools() {
        return !tools.isEmpty() || messages.stream().anyMatch(ToolMessage.class::isInstance);
    }
}
