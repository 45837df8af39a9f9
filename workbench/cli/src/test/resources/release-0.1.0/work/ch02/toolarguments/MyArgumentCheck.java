package ch02.toolarguments;

import static java.util.stream.Collectors.joining;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import freyalab.message.ToolSpec;
import freyalab.support.Json;
import freyalab.tool.ArgumentCheck;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;

/** Parses strictly, then validates. It repairs nothing: only the model knows what it meant, so the model is asked. */
public final class MyArgumentCheck implements ArgumentCheck {
    /** Filled on first use, so that a turn with no tool call never loads the validator. */
    private final Map<String, Schema> compiled = new ConcurrentHashMap<>();

    public MyArgumentCheck() {}

    @Override
    public Verdict check(ToolSpec tool, String arguments) {
        JsonNode parsed;
        try {
            parsed = Json.MAPPER
                    .reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(arguments.isBlank() ? "{}" : arguments);
        } catch (JacksonException e) {
            return new Invalid("the arguments are not valid JSON: " + e.getOriginalMessage());
        }
        if (!parsed.isObject()) {
            return new Invalid("the arguments must be a JSON object");
        }
        String problems =
                compiled.computeIfAbsent(tool.schema(), MyArgumentCheck::compile).validate(parsed).stream()
                        .map(error -> "arguments" + error.getInstanceLocation() + ": " + error.getMessage())
                        .collect(joining("; "));
        return problems.isEmpty() ? new Valid(parsed) : new Invalid(problems);
    }

    private static Schema compile(String schema) {
        Schema compiled = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Json.MAPPER.readTree(schema));
        compiled.initializeValidators(); // Only then is it safe to share between threads.
        return compiled;
    }
}
