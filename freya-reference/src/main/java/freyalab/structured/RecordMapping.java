package freyalab.structured;

import freyalab.support.FreyaException;
import freyalab.support.Json;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Maps a record to a JSON Schema, and a value of that schema to the record. Each Java type gets both in one place, so
 * they cannot disagree. Every component is required, and an optional one may be null, as OpenAI's strict mode wants.
 */
final class RecordMapping {
    @FunctionalInterface
    private interface Reader {
        /** @param path where the value is in the answer, for an error */
        @Nullable
        Object read(JsonNode value, String path);
    }

    private record Mapping(ObjectNode schema, Reader reader) {}

    private final ObjectNode definitions = Json.MAPPER.createObjectNode();
    private final Map<Class<?>, String> references = new HashMap<>();
    private final Map<Class<?>, Reader> readers = new HashMap<>();
    private final Mapping root;

    RecordMapping(Class<?> type) {
        references.put(type, "#");
        root = object(type);
        if (!definitions.isEmpty()) {
            root.schema().set("$defs", definitions);
        }
    }

    String schema() {
        return root.schema().toString();
    }

    /** @throws InvalidAnswerException if Java's types or a record's constructor refuse the value */
    Object read(JsonNode value) {
        return Objects.requireNonNull(root.reader().read(value, "$"));
    }

    private Mapping object(Class<?> type) {
        Constructor<?> constructor = constructorOf(type);
        ObjectNode schema = typed("object");
        ObjectNode properties = schema.putObject("properties");
        ArrayNode required = schema.putArray("required");
        var components = new LinkedHashMap<String, Reader>();
        for (RecordComponent component : type.getRecordComponents()) {
            Mapping mapping = mapping(component.getAnnotatedType(), type.getSimpleName() + "." + component.getName());
            if (isNullable(component.getAccessor()) && !mapping.schema().has("anyOf")) {
                mapping = orNull(mapping);
            }
            properties.set(component.getName(), mapping.schema());
            required.add(component.getName());
            components.put(component.getName(), mapping.reader());
        }
        Reader reader = (value, path) -> {
            List<@Nullable Object> arguments = new ArrayList<>();
            components.forEach((name, part) -> arguments.add(part.read(value.path(name), path + "/" + name)));
            return construct(constructor, arguments, path);
        };
        readers.put(type, reader);
        return new Mapping(schema.put("additionalProperties", false), reader);
    }

    /** @param place the component, for an error */
    private Mapping mapping(AnnotatedType type, String place) {
        Mapping mapping = type.getType() instanceof Class<?> plain ? plain(plain, place) : generic(type, place);
        return isNullable(type) && !mapping.schema().has("anyOf") ? orNull(mapping) : mapping;
    }

    private Mapping plain(Class<?> type, String place) {
        if (type.isRecord()) {
            return reference(type);
        }
        if (type.isEnum()) {
            var constants = new LinkedHashMap<String, Object>();
            Arrays.stream(type.getEnumConstants())
                    .forEach(constant -> constants.put(((Enum<?>) constant).name(), constant));
            Mapping mapping = scalar("string", type, value -> constants.get(value.asString()));
            constants.keySet().forEach(mapping.schema().putArray("enum")::add);
            return mapping;
        }
        return switch (type.getName()) {
            case "java.lang.String" -> scalar("string", type, JsonNode::asString);
            case "boolean", "java.lang.Boolean" -> scalar("boolean", type, JsonNode::asBoolean);
            case "int", "java.lang.Integer" ->
                scalar("integer", type, value -> value.decimalValue().intValueExact());
            case "long", "java.lang.Long" ->
                scalar("integer", type, value -> value.decimalValue().longValueExact());
            case "java.math.BigInteger" ->
                scalar("integer", type, value -> value.decimalValue().toBigIntegerExact());
            case "double", "java.lang.Double" -> scalar("number", type, RecordMapping::finite);
            case "java.math.BigDecimal" -> scalar("number", type, JsonNode::decimalValue);
            case "java.time.LocalDate" -> formatted("date", type, LocalDate::parse);
            case "java.time.OffsetDateTime" -> formatted("date-time", type, OffsetDateTime::parse);
            case "java.util.UUID" -> formatted("uuid", type, UUID::fromString);
            default -> throw unsupported(type.getTypeName(), place);
        };
    }

    private Mapping generic(AnnotatedType type, String place) {
        if (type instanceof AnnotatedParameterizedType annotated
                && type.getType() instanceof ParameterizedType generic) {
            AnnotatedType[] arguments = annotated.getAnnotatedActualTypeArguments();
            if (generic.getRawType() == List.class) {
                return list(mapping(arguments[0], place));
            }
            if (generic.getRawType() == Map.class && arguments[0].getType() == String.class) {
                return map(mapping(arguments[1], place));
            }
            if (generic.getRawType() == Optional.class) {
                Mapping nullable = orNull(mapping(arguments[0], place));
                return new Mapping(
                        nullable.schema(),
                        (value, path) -> Optional.ofNullable(nullable.reader().read(value, path)));
            }
        }
        throw unsupported(type.getType().getTypeName(), place);
    }

    /** A record may contain itself, so its reader is looked up only when a value is read. */
    private Mapping reference(Class<?> type) {
        if (!references.containsKey(type)) {
            String name = type.getSimpleName().replaceAll("\\W", "_") + references.size();
            references.put(type, "#/$defs/" + name);
            definitions.set(name, object(type).schema());
        }
        return new Mapping(
                Json.MAPPER.createObjectNode().put("$ref", references.get(type)),
                (value, path) -> Objects.requireNonNull(readers.get(type)).read(value, path));
    }

    private static Mapping list(Mapping item) {
        return new Mapping(typed("array").set("items", item.schema()), (value, path) -> {
            List<@Nullable Object> items = new ArrayList<>();
            value.forEach(one -> items.add(item.reader().read(one, path + "/" + items.size())));
            return Collections.unmodifiableList(items);
        });
    }

    private static Mapping map(Mapping entry) {
        return new Mapping(typed("object").set("additionalProperties", entry.schema()), (value, path) -> {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            value.forEachEntry((key, one) -> entries.put(key, entry.reader().read(one, path + "/" + key)));
            return Collections.unmodifiableMap(entries);
        });
    }

    private static Mapping orNull(Mapping mapping) {
        ObjectNode schema = Json.MAPPER.createObjectNode();
        schema.putArray("anyOf").add(mapping.schema()).add(typed("null"));
        return new Mapping(
                schema,
                (value, path) -> value.isNull() ? null : mapping.reader().read(value, path));
    }

    private static Mapping formatted(String format, Class<?> type, Function<String, Object> parse) {
        Mapping mapping = scalar("string", type, value -> parse.apply(value.asString()));
        mapping.schema().put("format", format);
        return mapping;
    }

    private static Mapping scalar(String jsonType, Class<?> type, Function<JsonNode, @Nullable Object> read) {
        return new Mapping(typed(jsonType), (value, path) -> {
            try {
                return read.apply(value);
            } catch (ArithmeticException | DateTimeException | IllegalArgumentException e) {
                throw new InvalidAnswerException(path + ": does not fit Java's " + type.getSimpleName());
            }
        });
    }

    private static double finite(JsonNode value) {
        double number = value.decimalValue().doubleValue();
        if (Double.isInfinite(number)) {
            throw new ArithmeticException();
        }
        return number;
    }

    private static ObjectNode typed(String jsonType) {
        return Json.MAPPER.createObjectNode().put("type", jsonType);
    }

    /** By its name, because several libraries have such an annotation. */
    private static boolean isNullable(AnnotatedElement element) {
        return Arrays.stream(element.getAnnotations())
                .anyMatch(annotation ->
                        annotation.annotationType().getSimpleName().equals("Nullable"));
    }

    private static Constructor<?> constructorOf(Class<?> type) {
        if (!type.isRecord()) {
            throw new FreyaException(type.getName() + " is not a record");
        }
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException | InaccessibleObjectException e) {
            throw new FreyaException("cannot call the constructor of " + type.getName() + ": " + e.getMessage(), e);
        }
    }

    private static Object construct(Constructor<?> constructor, List<@Nullable Object> arguments, String path) {
        try {
            return constructor.newInstance(arguments.toArray());
        } catch (InvocationTargetException e) {
            Throwable refusal = e.getTargetException();
            throw new InvalidAnswerException(path + ": " + Objects.requireNonNullElse(refusal.getMessage(), refusal));
        } catch (ReflectiveOperationException e) {
            throw new FreyaException("cannot call " + constructor, e);
        }
    }

    private static FreyaException unsupported(String type, String place) {
        return new FreyaException(place + " has the type " + type + ", which a response schema does not support. Use"
                + " String, boolean, int, long, double, BigInteger, BigDecimal, LocalDate, OffsetDateTime, UUID, an"
                + " enum, a record, List<T>, Map<String, T> or Optional<T>");
    }
}
