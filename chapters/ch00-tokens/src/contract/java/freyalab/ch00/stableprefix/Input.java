package freyalab.ch00.stableprefix;

import static freyalab.ch00.stableprefix.Prompts.roles;
import static freyalab.ch00.stableprefix.Prompts.show;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.fail;

import freyalab.agent.PromptParts;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.util.HashSet;
import java.util.List;
import java.util.function.BiConsumer;

/** The parts of one request, and the checks of what a layout made of them. */
record Input(PromptParts parts) {
    static Input any(Prompts prompts) {
        return new Input(prompts.any());
    }

    void assertTextsAndToolsAreIn(Request request) {
        String all = request.messages().stream().map(Message::content).collect(joining("\n"));
        BiConsumer<String, String> require = (name, text) -> {
            if (!all.contains(text)) {
                fail("%s\nThe request lacks %s %s, or has changed it.", this, name, show(text));
            }
        };
        require.accept("the instructions", parts.system());
        require.accept("the summary", parts.summary());
        parts.toolNotes().forEach(note -> require.accept("the tool note", note));
        require.accept("the clock", parts.clock());
        var tools = new HashSet<>(request.tools());
        for (ToolSpec tool : parts.tools()) {
            if (!tools.contains(tool)) {
                fail("%s\nThe request lacks the tool %s, or has changed it.", this, tool.name());
            }
        }
        if (request.tools().size() != parts.tools().size()) {
            fail(
                    "%s\n%d tools went in, but %d came out.",
                    this, parts.tools().size(), request.tools().size());
        }
    }

    /** Searches from the end, because a layout may put messages of its own before the history. */
    void assertHistoryIsIn(Request request) {
        List<Message> sent = request.messages().stream()
                .filter(message -> !(message instanceof SystemMessage))
                .toList();
        int at = sent.size() - 1;
        for (int i = parts.history().size() - 1; i >= 0; i--, at--) {
            Message due = parts.history().get(i);
            String inItsPlace = "nothing";
            for (; at >= 0 && !keeps(sent.get(at), due); at--) {
                if (inItsPlace.equals("nothing") && sent.get(at).role().equals(due.role())) {
                    inItsPlace = describe(sent.get(at));
                }
            }
            if (at < 0) {
                fail(
                        "%s\nMessage %d of the history is lost or changed.\n  expected: %s\n  but got:  %s",
                        this, i + 1, describe(due), inItsPlace);
            }
        }
    }

    void assertRolesTakeTurnsIn(Request request) {
        List<Message> messages = request.messages();
        for (int i = 1; i < messages.size(); i++) {
            if (!mayFollow(messages.get(i - 1), messages.get(i))) {
                fail(
                        "%s\nThe request has the roles %s, but \"%s\" may not follow \"%s\".",
                        this,
                        roles(messages),
                        messages.get(i).role(),
                        messages.get(i - 1).role());
            }
        }
        List<String> sent = messages.stream().map(Message::role).toList();
        List<String> history = parts.history().stream().map(Message::role).toList();
        if (sent.isEmpty()
                || !sent.subList(Math.max(0, sent.size() - history.size()), sent.size())
                        .equals(history)) {
            fail("%s\nThe request has the roles %s, but should end with those of the history.", this, roles(messages));
        }
        List<String> added = sent.subList(0, sent.size() - history.size());
        if (added.contains("assistant") && !added.contains("user")) {
            fail("%s\nThe request has the roles %s, but the user must speak first.", this, roles(messages));
        }
    }

    @Override
    public String toString() {
        return "The parts: " + Prompts.describe(parts);
    }

    /** Only a user message may change, and only by added text. */
    private static boolean keeps(Message sent, Message original) {
        if (sent instanceof UserMessage user && original instanceof UserMessage asked) {
            return user.content().contains(asked.content())
                    && user.attachments().equals(asked.attachments());
        }
        return sent.equals(original);
    }

    private static boolean mayFollow(Message before, Message next) {
        if (next instanceof UserMessage) {
            return before instanceof SystemMessage || before instanceof AssistantMessage;
        }
        if (next instanceof AssistantMessage) {
            return !(before instanceof AssistantMessage);
        }
        return next instanceof ToolMessage;
    }

    private static String describe(Message message) {
        String text = message.role() + " " + show(message.content());
        if (message instanceof UserMessage user) {
            return text + ", attachments "
                    + user.attachments().stream().map(Attachment::name).toList();
        }
        if (message instanceof AssistantMessage reply) {
            return text + ", reasoning " + show(reply.reasoning()) + ", "
                    + reply.toolCalls().size() + " calls, signature " + reply.signature();
        }
        return message instanceof ToolMessage result ? text + ", " + result.state() : text;
    }
}
