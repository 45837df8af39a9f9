package ch00.stableprefix;

import freyalab.agent.PromptParts;
import freyalab.ch00.stableprefix.Layout;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import java.util.ArrayList;
import java.util.Map;

/** Writes the prompt like a letter: the date, what has happened, what to do, and then the conversation. */
public final class MyLayout implements Layout {
    public MyLayout() {}

    @Override
    public Request layOut(PromptParts parts) {
        var sections = new ArrayList<String>();
        sections.add(parts.clock());
        sections.add(parts.summary());
        sections.add(parts.system());
        sections.addAll(parts.toolNotes());
        sections.removeIf(String::isBlank);

        var messages = new ArrayList<Message>();
        messages.add(new SystemMessage(String.join("\n\n", sections)));
        messages.addAll(parts.history());
        return new Request(messages, parts.tools(), Map.of());
    }
}
