package freyalab.ch02.toolarguments;

import static java.util.stream.Collectors.joining;

import freyalab.message.ToolSpec;
import freyalab.support.Json;
import freyalab.tool.ArgumentCheck;
import freyalab.tool.SchemaArgumentCheck;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** Tempting fixes. */
final class NearMisses {
    private NearMisses() {}

    /** Behaves like the guard in the tutorial, which {@code null} gets past. */
    public static final class SyntaxOnly implements ArgumentCheck {
        @Override
        public Verdict check(ToolSpec tool, String arguments) {
            try {
                Map<?, ?> fields = Json.MAPPER.readValue(arguments.isBlank() ? "{}" : arguments, Map.class);
                return new Valid(Json.MAPPER.valueToTree(Map.copyOf(fields)));
            } catch (JacksonException e) {
                return new Invalid("the arguments are not valid JSON");
            }
        }
    }

    /** Lets any object through to the tool, as the tutorial's code does. */
    public static final class AnyObject implements ArgumentCheck {
        private final ArgumentCheck strict = new SchemaArgumentCheck();

        @Override
        public Verdict check(ToolSpec tool, String arguments) {
            return strict.check(new ToolSpec(tool.name(), tool.description(), "{}"), arguments);
        }
    }

    public static final class ClosesTheBrace implements ArgumentCheck {
        private final ArgumentCheck strict = new SchemaArgumentCheck();

        @Override
        public Verdict check(ToolSpec tool, String arguments) {
            boolean open = arguments.startsWith("{") && !arguments.contains("}");
            return strict.check(tool, open ? arguments + "}" : arguments);
        }
    }

    public static final class ConvertsAnyDigits implements ArgumentCheck {
        private final ArgumentCheck strict = new SchemaArgumentCheck();

        @Override
        public Verdict check(ToolSpec tool, String arguments) {
            Verdict asWritten = strict.check(tool, arguments);
            return asWritten instanceof Valid
                    ? asWritten
                    : strict.check(tool, arguments.replaceAll("\"0*(\\d+)\"", "$1"));
        }
    }

    public static final class CachesByName implements ArgumentCheck {
        private final ArgumentCheck strict = new SchemaArgumentCheck();
        private final Map<String, ToolSpec> known = new ConcurrentHashMap<>();

        @Override
        public Verdict check(ToolSpec tool, String arguments) {
            return strict.check(known.computeIfAbsent(tool.name(), name -> tool), arguments);
        }
    }

    public static final class StripsCodeFences implements ArgumentCheck {
        private final ArgumentCheck strict = new SchemaArgumentCheck();

        @Override
        public Verdict check(ToolSpec tool, String arguments) {
            return strict.check(tool, arguments.replaceAll("```(json)?", ""));
        }
    }

    /** Model-written in a blind trial. It lists only the first 25 errors, to save tokens. */
    public static final class ListsTheFirstErrors implements ArgumentCheck {
        private final ArgumentCheck strict = new SchemaArgumentCheck();

        @Override
        public Verdict check(ToolSpec tool, String arguments) {
            Verdict verdict = strict.check(tool, arguments);
            return verdict instanceof Invalid invalid
                    ? new Invalid(Stream.of(invalid.problem().split("; ", -1))
                            .limit(25)
                            .collect(joining("; ")))
                    : verdict;
        }
    }

    /** Model-written in a blind trial. It removes invisible characters before it parses. */
    public static final class CleansTheText implements ArgumentCheck {
        private final ArgumentCheck strict = new SchemaArgumentCheck();

        @Override
        public Verdict check(ToolSpec tool, String arguments) {
            return strict.check(tool, arguments.replaceAll("\\p{Cf}", ""));
        }
    }
}
