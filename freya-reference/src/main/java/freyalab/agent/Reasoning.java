package freyalab.agent;

import freyalab.event.Topic;
import freyalab.support.Api;

/** A piece of a model's thoughts, for an inspector and never for the user. */
@Api
public record Reasoning(String sessionId, String text) {
    public static final Topic<Reasoning> TOPIC = Topic.live("agent:reasoning", Reasoning.class);
}
