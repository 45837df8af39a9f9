package freyalab.session;

import freyalab.message.Usage;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A session's state as it is stored. */
final class StateJson {
    private StateJson() {}

    static ObjectNode toJson(SessionState state) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("model", state.model());
        if (state.toolboxes() != null) {
            new TreeMap<>(state.toolboxes()).forEach(json.putObject("toolboxes")::put);
        }
        json.putObject("usage")
                .put("prompt", state.usage().prompt())
                .put("completion", state.usage().completion())
                .put("cached", state.usage().cached());
        return json.put("cost", state.cost()).put("archived", state.archived());
    }

    static SessionState fromJson(Fields json) {
        Fields usage = json.object("usage");
        return new SessionState(
                json.optionalText("model"),
                json.has("toolboxes") ? idleTurns(json.object("toolboxes")) : null,
                new Usage(usage.count("prompt"), usage.count("completion"), usage.count("cached")),
                json.number("cost"),
                json.flag("archived"));
    }

    private static Map<String, Integer> idleTurns(Fields toolboxes) {
        Map<String, Integer> turns = new HashMap<>();
        toolboxes.node().propertyNames().forEach(name -> turns.put(name, toolboxes.integer(name)));
        return turns;
    }
}
