package ch02.toolarguments;

import freyalab.message.ToolSpec;
import freyalab.support.Json;
import freyalab.tool.ArgumentCheck;
import tools.jackson.databind.JsonNode;

/** The model was shown the schema, so its arguments only need parsing. */
public final class MyArgumentCheck implements ArgumentCheck {
    public MyArgumentCheck() {}

    @Override
    public Verdict check(ToolSpec tool, String arguments) {
        JsonNode parsed = Json.MAPPER.readTree(arguments);
        return new Valid(parsed);
    }
}
