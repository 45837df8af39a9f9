package freyalab.structured;

import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import freyalab.support.FreyaException;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** A JSON Schema that is known to be valid, with the validator for it. */
final class CompiledSchema {
    private static final int MAX_PROBLEMS = 10;
    private static final int MAX_PROBLEM_LENGTH = 300;

    /** Comparing 1e999999999 with a bound may write out all its digits. */
    private static final int MAX_EXPONENT = 1_000;

    /** The validator has these in its jar. It may load nothing else. */
    private static final Pattern META_SCHEMA = Pattern.compile(
            "https?://json-schema\\.org/(draft-0[467]/schema|draft/(2019-09|2020-12)/(schema|meta/[a-z-]+))#?");

    private static final List<String> SHAPE_KEYWORDS =
            List.of("type", "properties", "items", "enum", "const", "$ref", "anyOf", "oneOf", "allOf");

    private final String json;
    private final Schema validator;

    private CompiledSchema(String json, Schema validator) {
        this.json = json;
        this.validator = validator;
    }

    static CompiledSchema of(String text) {
        JsonNode schema = read(text);
        // Unknown keywords mean nothing, so an example of an answer is a valid schema that accepts anything.
        if (SHAPE_KEYWORDS.stream().noneMatch(schema::has)) {
            throw new FreyaException(
                    "the schema must be a JSON object with one of " + String.join(", ", SHAPE_KEYWORDS));
        }
        if (hasHugeNumber(schema)) {
            throw new FreyaException("the schema has a number with an exponent beyond " + MAX_EXPONENT);
        }
        SpecificationVersion draft = draftOf(schema);
        SchemaRegistry registry = registry(draft);
        try {
            List<Error> errors =
                    registry.getSchema(SchemaLocation.of(draft.getDialectId())).validate(schema);
            if (!errors.isEmpty()) {
                throw new FreyaException("the schema is not valid: " + String.join("; ", describe(errors)));
            }
            Schema validator = registry.getSchema(schema);
            validator.initializeValidators(); // Only then is it safe to share between threads.
            validator.validate(Json.MAPPER.createObjectNode()); // Finds a $ref that leads only to itself.
            return new CompiledSchema(schema.toString(), validator);
        } catch (SchemaException | IllegalArgumentException | StackOverflowError e) {
            throw unusable(e);
        }
    }

    String json() {
        return json;
    }

    List<String> problems(JsonNode value) {
        if (hasHugeNumber(value)) {
            return List.of("a number has an exponent beyond " + MAX_EXPONENT);
        }
        try {
            return describe(validator.validate(value));
        } catch (SchemaException | StackOverflowError e) {
            throw unusable(e);
        }
    }

    private static JsonNode read(String text) {
        try {
            return Json.MAPPER
                    .reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (JacksonException e) {
            String line =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw new FreyaException("the schema is not valid JSON" + line + ": " + e.getOriginalMessage(), e);
        } catch (NumberFormatException e) {
            throw new FreyaException("the schema is not valid JSON: " + e.getMessage(), e);
        }
    }

    private static SpecificationVersion draftOf(JsonNode schema) {
        if (!schema.has("$schema")) {
            return SpecificationVersion.DRAFT_2020_12;
        }
        String named = withoutSchemeAndHash(schema.path("$schema").asString(""));
        return Arrays.stream(SpecificationVersion.values())
                .filter(draft -> withoutSchemeAndHash(draft.getDialectId()).equals(named))
                .findFirst()
                .orElseThrow(() -> new FreyaException("the schema's $schema, " + schema.path("$schema")
                        + ", is not draft 4, 6, 7, 2019-09 or 2020-12"));
    }

    private static String withoutSchemeAndHash(String uri) {
        return uri.replaceAll("^https?://|#$", "");
    }

    private static SchemaRegistry registry(SpecificationVersion draft) {
        SchemaRegistryConfig config = SchemaRegistryConfig.builder()
                .locale(Locale.ENGLISH)
                .formatAssertionsEnabled(true)
                .build();
        return SchemaRegistry.withDefaultDialect(
                draft,
                registry -> registry.schemaRegistryConfig(config)
                        .schemaLoader(loader -> loader.allow(
                                iri -> META_SCHEMA.matcher(iri.toString()).matches())));
    }

    private static FreyaException unusable(Throwable cause) {
        String reason = cause instanceof StackOverflowError
                ? "a $ref leads back to itself, or a pattern is too costly for the text"
                : cause.getMessage();
        return new FreyaException("the schema cannot be used: " + reason, cause);
    }

    private static boolean hasHugeNumber(JsonNode value) {
        return value.isBigDecimal()
                ? Math.abs((long) value.decimalValue().scale()) > MAX_EXPONENT
                : value.valueStream().anyMatch(CompiledSchema::hasHugeNumber);
    }

    /** Bounded, because the model pays for each word. */
    private static List<String> describe(List<Error> errors) {
        List<String> all = errors.stream()
                .map(error -> "$" + error.getInstanceLocation() + ": " + error.getMessage())
                .distinct()
                .toList();
        var problems = new ArrayList<String>();
        all.stream().limit(MAX_PROBLEMS).map(CompiledSchema::shorten).forEach(problems::add);
        if (all.size() > MAX_PROBLEMS) {
            problems.add("and " + (all.size() - MAX_PROBLEMS) + " more");
        }
        return problems;
    }

    private static String shorten(String text) {
        return text.codePointCount(0, text.length()) <= MAX_PROBLEM_LENGTH
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_PROBLEM_LENGTH)) + "…";
    }
}
