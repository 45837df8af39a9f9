package freyalab.tool;

import freyalab.message.ToolSpec;
import freyalab.support.Api;
import freyalab.support.FreyaException;
import freyalab.support.Json;
import java.io.IOException;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Something that the model can ask for. Immutable. */
@Api
public final class Tool {
    /** The tool's work. It may run on any thread, and at the same time as other calls. */
    @FunctionalInterface
    public interface Action {
        /**
         * @param arguments already checked against the tool's schema
         * @return what the model will observe
         * @throws freyalab.support.FreyaException to tell the model why the call failed
         */
        String run(JsonNode arguments, ToolContext context) throws IOException;
    }

    private final ToolSpec spec;
    private final Action action;
    private final boolean runsAlone;
    private final Predicate<JsonNode> irreversible;

    private Tool(ToolSpec spec, Action action, boolean runsAlone, Predicate<JsonNode> irreversible) {
        this.spec = spec;
        this.action = action;
        this.runsAlone = runsAlone;
        this.irreversible = irreversible;
    }

    public static Tool of(String name, String description, Parameters parameters, Action action) {
        return new Tool(new ToolSpec(name, description, parameters.schema()), action, false, arguments -> false);
    }

    /**
     * For arguments that need more of JSON Schema than {@link Parameters} offers. If the schema is not a JSON object,
     * that is logged, and each call of the tool fails with the reason. The other tools still work.
     */
    public static Tool of(ToolSpec spec, Action action) {
        if (isJsonObject(spec.schema())) {
            return new Tool(spec, action, false, arguments -> false);
        }
        // No request could carry this schema, so offering it would make every turn fail.
        String problem = "the tool " + spec.name() + " cannot be used, because its schema is not a JSON object";
        System.getLogger("freyalab.tool").log(System.Logger.Level.WARNING, problem);
        return of(new ToolSpec(spec.name(), problem, "{\"type\":\"object\"}"), (arguments, context) -> {
            throw new FreyaException(problem);
        });
    }

    private static boolean isJsonObject(String text) {
        try {
            return Json.MAPPER.readTree(text).isObject();
        } catch (JacksonException e) {
            return false;
        }
    }

    /** This tool, for one that changes something: it waits for the calls before it, and those after it wait for it. */
    public Tool alone() {
        return new Tool(spec, action, true, irreversible);
    }

    /** This tool, running {@link #alone} and only once a person has approved the call. */
    public Tool irreversible() {
        return irreversibleWhen(arguments -> true);
    }

    /** Like {@link #irreversible()}, but only calls whose arguments meet the condition need approval. */
    public Tool irreversibleWhen(Predicate<JsonNode> condition) {
        return new Tool(spec, action, true, condition);
    }

    public ToolSpec spec() {
        return spec;
    }

    public String name() {
        return spec.name();
    }

    Action action() {
        return action;
    }

    boolean runsAlone() {
        return runsAlone;
    }

    boolean isIrreversible(JsonNode arguments) {
        return irreversible.test(arguments);
    }
}
