package freyalab.agent;

import freyalab.event.Topic;
import freyalab.support.Api;
import freyalab.tool.ToolResult;

/** A finished call with its arguments and its result, for an inspector and never for the user. */
@Api
public record Observation(String sessionId, ToolResult result) {
    public static final Topic<Observation> TOPIC = Topic.live("agent:observation", Observation.class);
}
