package freyalab.agent;

import freyalab.message.Message;
import freyalab.message.ToolSpec;
import java.time.ZonedDateTime;
import java.util.List;

/**
 * What a model must be told in one step, before it is put in order.
 *
 * @param system the standing instructions
 * @param toolNotes advice on the tools, in no particular order
 * @param summary what stands in for the compacted part of the conversation, heading included; empty when there is none
 * @param history the rest of the conversation, oldest first, with no system message
 * @param tools in no particular order
 * @param turnStart when the user last spoke: the same for every step of a turn, so that its steps share a prefix
 */
public record PromptParts(
        String system,
        List<String> toolNotes,
        String summary,
        List<Message> history,
        List<ToolSpec> tools,
        ZonedDateTime turnStart) {

    public PromptParts {
        toolNotes = List.copyOf(toolNotes);
        history = List.copyOf(history);
        tools = List.copyOf(tools);
    }

    /** The line that tells the model the time, such as {@code [Current time: 2026-03-01T09:30:05+08:00]}. */
    public String clock() {
        return "[Current time: " + turnStart.toOffsetDateTime().withNano(0) + "]";
    }
}
