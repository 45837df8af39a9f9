package freyalab.provider;

import freyalab.config.Model;
import freyalab.config.ModelOptions;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolSpec;
import freyalab.support.FreyaException;
import freyalab.support.Json;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A request on its way to one model, with helpers that every {@link Vendor} needs to write it. */
public record ModelCall(Model model, Request request) {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(90);
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(365);

    /** Whether one of the {@link ModelOptions} is true, in the request, the model's settings or for its vendor. */
    public boolean isOn(String option) {
        return option(option) instanceof Boolean on
                ? on
                : model.endpoint().defaultOptions().contains(option);
    }

    Duration timeout() {
        if (option(ModelOptions.TIMEOUT) instanceof Number millis && millis.longValue() > 0) {
            return Duration.ofMillis(Math.min(millis.longValue(), LONGEST_TIMEOUT.toMillis()));
        }
        return DEFAULT_TIMEOUT;
    }

    /** The value of one of the {@link ModelOptions}, in the request or the model's settings. Missing if it is not set. */
    public JsonNode setting(String name) {
        Object value = option(name);
        return value == null ? Json.MAPPER.missingNode() : Json.MAPPER.valueToTree(value);
    }

    private @Nullable Object option(String name) {
        return request.parameters().getOrDefault(name, model.settings().get(name));
    }

    /** The parameters that are meant for the vendor, in a fixed order. The {@link #responseSchema} is not among them. */
    public Map<String, JsonNode> parameters() {
        var parameters = new TreeMap<String, JsonNode>();
        request.parameters().forEach((name, value) -> {
            boolean unset = (name.equals(Request.MAX_TOKENS) && value instanceof Number limit && limit.longValue() == 0)
                    || value.equals(List.of());
            if (!unset && !ModelOptions.NAMES.contains(name)) {
                parameters.put(name, Json.MAPPER.valueToTree(value));
            }
        });
        if (parameters.remove(Request.RESPONSE_SCHEMA) != null) {
            parameters.remove("responseFormat");
        }
        return parameters;
    }

    /** A new copy of the schema for the answer, without {@code $schema}, which some servers refuse. */
    public Optional<ObjectNode> responseSchema() {
        return Optional.ofNullable(request.parameters().get(Request.RESPONSE_SCHEMA))
                .map(text -> asObject(text.toString())
                        .orElseThrow(() -> new FreyaException("the response schema is not the text of a JSON object"))
                        .without("$schema"));
    }

    /** The text of all system messages, wherever they stand. */
    public String systemText() {
        return request.messages().stream()
                .filter(message ->
                        message instanceof SystemMessage && !message.content().isEmpty())
                .map(Message::content)
                .collect(Collectors.joining("\n\n"));
    }

    /** Checked here, because the JDK's own error for a bad header quotes the value. */
    String apiKey() {
        String key = model.endpoint().apiKey().strip();
        if (!key.chars().allMatch(c -> c >= ' ' && c <= '~')) {
            throw new ModelException(
                    ErrorKind.AUTH,
                    "the key holds a line break or a character that is not ASCII; check "
                            + model.endpoint().keySetting());
        }
        return key;
    }

    public URI baseUri() {
        try {
            return model.endpoint().baseUri();
        } catch (FreyaException e) {
            throw new ModelException(ErrorKind.PROTOCOL, String.valueOf(e.getMessage()));
        }
    }

    ObjectNode withExtraBody(ObjectNode body) {
        if (option(ModelOptions.EXTRA_BODY) instanceof Map<?, ?> extra) {
            merge(body, Json.MAPPER.valueToTree(extra));
        }
        return body;
    }

    private static void merge(ObjectNode target, ObjectNode patch) {
        patch.forEachEntry((name, value) -> {
            if (value.isNull()) {
                target.remove(name);
            } else if (value instanceof ObjectNode inner && target.get(name) instanceof ObjectNode existing) {
                merge(existing, inner);
            } else {
                target.set(name, value);
            }
        });
    }

    public static ObjectNode schemaOf(ToolSpec tool) {
        return asObject(tool.schema())
                .orElseThrow(
                        () -> new FreyaException("the schema of the tool " + tool.name() + " is not a JSON object"));
    }

    /** Whether a message's signature is OpenRouter's JSON array, and not Gemini's token, which is Base64. */
    public static boolean isReasoningDetails(@Nullable String signature) {
        return signature != null && signature.startsWith("[");
    }

    /** Empty if the text is not a JSON object. */
    public static Optional<ObjectNode> asObject(String text) {
        try {
            return Json.MAPPER.readTree(text) instanceof ObjectNode object ? Optional.of(object) : Optional.empty();
        } catch (JacksonException notJson) {
            return Optional.empty();
        }
    }
}
