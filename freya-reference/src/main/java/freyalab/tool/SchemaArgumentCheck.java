package freyalab.tool;

import static java.util.stream.Collectors.joining;

import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import freyalab.message.ToolSpec;
import freyalab.support.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Parses strictly, then validates. It converts a value only where the schema refuses it and it has one possible
 * meaning, such as {@code "101"} for a number. In any other case only the model knows what it meant, so it is asked.
 */
public final class SchemaArgumentCheck implements ArgumentCheck {
    /** Not 007 or 1e3, which may be codes, and not 2.500, which in many countries means 2500. */
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.(?!\\d\\d0$)\\d+)?");

    private static final Set<String> KEYWORDS_OF_TYPE = Set.of("type", "enum", "const");

    /** Filled on first use, so that a turn with no tool call never loads the validator. */
    private final Map<String, Schema> compiled = new ConcurrentHashMap<>();

    public SchemaArgumentCheck() {}

    @Override
    public Verdict check(ToolSpec tool, String arguments) {
        JsonNode parsed;
        try {
            parsed = parse(arguments.isBlank() ? "{}" : arguments);
        } catch (JacksonException e) {
            return new Invalid("the arguments are not valid JSON: " + e.getOriginalMessage());
        }
        if (!parsed.isObject()) {
            return new Invalid("the arguments must be a JSON object");
        }
        try {
            return validate(parsed, compiled.computeIfAbsent(tool.schema(), SchemaArgumentCheck::compile));
        } catch (RuntimeException | StackOverflowError badSchema) {
            // Only this call fails, and the turn goes on. A schema that refers to itself overflows the stack.
            return new Invalid("not run, because the schema of " + tool.name() + " is broken: " + badSchema);
        }
    }

    private static Verdict validate(JsonNode parsed, Schema schema) {
        List<Error> errors = schema.validate(parsed);
        String problems = errors.stream()
                .map(error -> "arguments" + error.getInstanceLocation() + ": " + error.getMessage())
                .collect(joining("; "));
        // In rounds, because a list that was written as a string may hold numbers that were written as strings.
        while (convert(parsed, errors)) {
            errors = schema.validate(parsed);
        }
        return errors.isEmpty() ? new Valid(parsed) : new Invalid(problems);
    }

    /** Changes the values that these errors are about, and returns whether it changed any. */
    private static boolean convert(JsonNode arguments, List<Error> errors) {
        boolean changed = false;
        for (Error error : errors) {
            var place = JsonPointer.compile(error.getInstanceLocation().toString());
            if (place.matches() || !KEYWORDS_OF_TYPE.contains(error.getKeyword())) {
                continue;
            }
            JsonNode parent = arguments.at(place.head());
            JsonNode value = arguments.at(place);
            JsonPointer key = place.last();
            Optional<JsonNode> meant = value.isString() ? unquoted(value.asString()) : Optional.empty();
            if (meant.isPresent() && parent instanceof ObjectNode object) {
                object.set(key.getMatchingProperty(), meant.get());
            } else if (meant.isPresent() && parent instanceof ArrayNode array) {
                array.set(key.getMatchingIndex(), meant.get());
            } else if (value.isNull() && parent instanceof ObjectNode object && isDeclared(key, error)) {
                object.remove(key.getMatchingProperty()); // If it is required, the next round refuses the call.
            } else {
                continue;
            }
            changed = true;
        }
        return changed;
    }

    /** Null for a declared field means "not given". In a map with free keys it may mean "delete this key". */
    private static boolean isDeclared(JsonPointer key, Error error) {
        return error.getEvaluationPath().toString().contains("/properties" + key + "/");
    }

    /** The number, boolean, array or object that this text spells out exactly. */
    private static Optional<JsonNode> unquoted(String text) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Optional.of(BooleanNode.valueOf(Boolean.parseBoolean(text)));
        }
        try {
            JsonNode value = parse(text);
            // A fraction is read as a double, which may round it.
            boolean exactNumber =
                    PLAIN_NUMBER.matcher(text).matches() && value.decimalValue().compareTo(new BigDecimal(text)) == 0;
            return exactNumber || value.isContainer() ? Optional.of(value) : Optional.empty();
        } catch (JacksonException notJson) {
            return Optional.empty();
        }
    }

    private static JsonNode parse(String json) {
        return Json.MAPPER
                .reader()
                .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .readTree(json);
    }

    private static Schema compile(String schema) {
        Schema compiled = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Json.MAPPER.readTree(schema));
        compiled.initializeValidators(); // Only then is it safe to share between threads.
        return compiled;
    }
}
