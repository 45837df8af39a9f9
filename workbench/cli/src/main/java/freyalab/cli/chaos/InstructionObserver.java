package freyalab.cli.chaos;

import freyalab.config.Prompts;
import freyalab.kit.lab.Invariant;
import freyalab.message.Request;
import freyalab.message.ToolSpec;
import freyalab.support.Json;
import java.util.List;

/** Checks what a request tells besides the conversation: the instructions, the output limit and the tools. */
final class InstructionObserver {
    private static final String SYSTEM = Prompts.builtIn().get("system").strip();
    private static final String REPORT = Prompts.builtIn().get("step-limit").strip();

    private final RunLog log;

    // Two bounds, because a turn that fails may or may not count, and a call that never ran may or may not be a use.
    private int leastIdleTurns;
    private int mostIdleTurns;

    InstructionObserver(RunLog log) {
        this.log = log;
    }

    void turnBegins(boolean modelMayCall) {
        leastIdleTurns = modelMayCall ? 0 : leastIdleTurns;
    }

    void turnEnded(boolean returned, boolean modelMayCall, boolean toolRan) {
        leastIdleTurns += returned && !modelMayCall ? 1 : 0;
        mostIdleTurns = returned && toolRan ? 0 : mostIdleTurns + 1;
    }

    void check(ModelInput input, List<ToolSpec> toolbox, int round) {
        if (!input.text().contains(SYSTEM)) {
            broken("the model was not sent the system prompt");
        } else if (!input.text().contains(PersonaFile.TEXT)) {
            broken("the model was not sent the last good text of the persona file, which is: " + PersonaFile.TEXT);
        }
        if (!(input.request().parameters().get(Request.MAX_TOKENS) instanceof Number limit)
                || limit.intValue() > Vendors.MAX_TOKENS) {
            broken("the model was not sent its output limit of " + Vendors.MAX_TOKENS + " tokens");
        }
        if (offersTools(input)) {
            toolbox.forEach(tool -> checkTool(input, tool));
        } else if (round < Run.MAX_STEPS) {
            broken("the model was offered no tools, though it had steps left");
        } else if (!input.text().contains(REPORT)) {
            broken("the steps had run out, but the model was not asked for its report");
        }
    }

    /** The tool that loads a toolbox is on offer whenever any tool is. */
    static boolean offersTools(ModelInput input) {
        return input.text().contains("load_toolbox: ");
    }

    private void checkTool(ModelInput input, ToolSpec tool) {
        if (!input.offers(tool) && mostIdleTurns < Run.IDLE_TURNS) {
            broken("the model was not offered " + tool.name() + ", whose toolbox had been idle for only "
                    + mostIdleTurns + " of " + Run.IDLE_TURNS + " turns");
        } else if (input.offers(tool) && leastIdleTurns >= Run.IDLE_TURNS) {
            log.broken(
                    Invariant.IDLE_TOOLS_UNLOADED,
                    "the model was still offered " + tool.name() + " after " + leastIdleTurns + " turns with no call");
        }
        for (ToolSpec sent : input.request().tools()) {
            if (sent.name().equals(tool.name())
                    && !Json.MAPPER.readTree(sent.schema()).equals(Json.MAPPER.readTree(tool.schema()))) {
                broken("the model was sent another schema for " + tool.name() + ": " + sent.schema());
            }
        }
    }

    private void broken(String evidence) {
        log.broken(Invariant.INSTRUCTIONS_SENT, evidence);
    }
}
