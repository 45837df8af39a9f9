package freyalab.prompt;

import freyalab.agent.PromptParts;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.support.LabOnly;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Puts a prompt in order, from what changes least to what changes most.
 *
 * <p>A provider caches the work that it did on a prompt's start, and the first token that differs ends the reuse.
 */
@LabOnly
public final class PromptLayout implements RequestLayout {
    public PromptLayout() {}

    /** The request, with no parameters. The same parts give the same request, in whatever order the tools come. */
    @Override
    public Request layOut(PromptParts parts) {
        var messages = new ArrayList<Message>();
        messages.add(new SystemMessage(systemText(parts)));
        messages.addAll(parts.history());
        addClock(messages, parts.clock());
        List<ToolSpec> tools = parts.tools().stream()
                .sorted(Comparator.comparing(ToolSpec::name))
                .toList();
        return new Request(messages, tools, Map.of());
    }

    private static String systemText(PromptParts parts) {
        var sections = new ArrayList<String>();
        sections.add(parts.system());
        sections.addAll(parts.toolNotes().stream().sorted().toList());
        sections.add(parts.summary());
        sections.removeIf(String::isBlank);
        return String.join("\n\n", sections);
    }

    // The clock goes after the newest user message. Strict chat templates refuse a late system message and a user
    // message straight after a tool result, and inside a tool result it would read as part of the data.
    private static void addClock(List<Message> messages, String clock) {
        int newest = messages.stream().map(Message::role).toList().lastIndexOf("user");
        if (newest == -1) {
            // A compaction can leave no user message, and the model must still know the time.
            messages.set(0, new SystemMessage(messages.get(0).content() + "\n\n" + clock));
        } else {
            var user = (UserMessage) messages.get(newest);
            messages.set(newest, new UserMessage(user.content() + "\n\n" + clock, user.attachments()));
        }
    }
}
