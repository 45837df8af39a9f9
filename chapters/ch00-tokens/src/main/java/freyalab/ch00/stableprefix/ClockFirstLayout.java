package freyalab.ch00.stableprefix;

import static java.util.stream.Collectors.joining;

import freyalab.agent.PromptParts;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Map;

/** A second right solution. The clock stands before the newest question, and tools and notes are sorted backwards. */
public final class ClockFirstLayout implements Layout {
    public ClockFirstLayout() {}

    @Override
    public Request layOut(PromptParts parts) {
        String notes =
                parts.toolNotes().stream().sorted(Comparator.reverseOrder()).collect(joining("\n"));
        String system = parts.system() + "\n\n工具说明：\n" + notes + "\n\n" + parts.summary();
        var messages = new ArrayList<>(parts.history());
        int newest = messages.stream().map(Message::role).toList().lastIndexOf("user");
        if (newest < 0) {
            system += "\n" + parts.clock();
        } else {
            var question = (UserMessage) messages.get(newest);
            messages.set(newest, new UserMessage(parts.clock() + "\n" + question.content(), question.attachments()));
        }
        messages.add(0, new SystemMessage(system));
        var tools = new ArrayList<>(parts.tools());
        tools.sort(Comparator.comparing(ToolSpec::name).reversed());
        return new Request(messages, tools, Map.of());
    }
}
