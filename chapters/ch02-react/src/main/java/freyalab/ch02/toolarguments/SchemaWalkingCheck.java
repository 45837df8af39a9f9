package freyalab.ch02.toolarguments;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import freyalab.message.ToolSpec;
import freyalab.support.Json;
import freyalab.tool.ArgumentCheck;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A second right solution: it first converts by walking the schema, then validates once, and keeps no cache. */
public final class SchemaWalkingCheck implements ArgumentCheck {
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final ObjectReader READER = Json.MAPPER
            .reader()
            .with(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
            .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    public SchemaWalkingCheck() {}

    @Override
    public Verdict check(ToolSpec tool, String arguments) {
        try {
            if (!(READER.readTree(arguments.isBlank() ? "{}" : arguments) instanceof ObjectNode object)) {
                return new Invalid("参数必须是一个对象");
            }
            JsonNode meant = convert(object, Json.MAPPER.readTree(tool.schema()));
            List<String> problems = SCHEMAS.getSchema(tool.schema()).validate(meant).stream()
                    .map(error -> "字段" + error.getInstanceLocation() + "有误（" + error.getKeyword() + "）"
                            + (error.getProperty() == null ? "" : error.getProperty()))
                    .toList();
            return problems.isEmpty() ? new Valid(meant) : new Invalid(String.join("；", problems));
        } catch (RuntimeException | StackOverflowError e) {
            return new Invalid("无法检查参数：" + e);
        }
    }

    private static JsonNode convert(JsonNode written, JsonNode schema) {
        JsonNode value = written.isString() ? unquote(written, type(schema)) : written;
        if (value instanceof ObjectNode object) {
            for (String name : List.copyOf(object.propertyNames())) {
                JsonNode field = schema.path("properties").path(name);
                if (object.path(name).isNull() && !type(field).matches("|null")) {
                    object.remove(name); // If it is required, the validator reports it as missing.
                } else {
                    object.set(name, convert(object.path(name), field));
                }
            }
        } else if (value instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, convert(array.path(i), schema.path("items")));
            }
        }
        return value;
    }

    private static JsonNode unquote(JsonNode text, String type) {
        String form =
                switch (type) {
                    case "integer", "number" -> "-?(0|[1-9]\\d*)(\\.\\d+)?";
                    case "boolean" -> "true|false";
                    case "array", "object" -> "(?s)[\\[{].*";
                    default -> "(?!)";
                };
        try {
            return text.asString().matches(form) ? READER.readTree(text.asString()) : text;
        } catch (JacksonException notJson) {
            return text;
        }
    }

    private static String type(JsonNode schema) {
        return schema.path("type").stringValue("");
    }
}
