package freyalab.refusal;

import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.refusal.SetAside.Cause;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.session.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A piece of a history that can be set aside alone.
 *
 * @param index of its message in the history; -1 for the summary
 */
record Part(Kind kind, int index) {
    /** Stands in for a prompt that is not sent at all. The proxy leaves empty messages out. */
    static final UserMessage NO_PROMPT = new UserMessage("");

    enum Kind {
        SUMMARY,
        /** A message's text, and a reply's calls. */
        TEXT,
        ATTACHMENTS,
        /** A whole prompt that has no answer. Nothing stands in for it, so that no model takes it as an order. */
        PROMPT
    }

    /** Every part, oldest first. */
    static List<Part> of(History history) {
        var parts = new ArrayList<Part>();
        if (!history.snapshot().summary().isEmpty()) {
            parts.add(new Part(Kind.SUMMARY, -1));
        }
        List<Message> messages = history.messages();
        for (int i = 0; i < messages.size(); i++) {
            if (!(messages.get(i) instanceof UserMessage user)) {
                parts.add(new Part(Kind.TEXT, i));
                continue;
            }
            boolean attaches = !user.attachments().isEmpty();
            if (i == messages.size() - 1 && (attaches || !user.content().isEmpty())) {
                parts.add(new Part(Kind.PROMPT, i));
                continue;
            }
            if (!user.content().isEmpty()) {
                parts.add(new Part(Kind.TEXT, i));
            }
            if (attaches) {
                parts.add(new Part(Kind.ATTACHMENTS, i));
            }
        }
        return parts;
    }

    /** A message that holds this part and no other. */
    Message alone(History history) {
        if (kind == Kind.SUMMARY) {
            return new UserMessage(history.snapshot().summary());
        }
        Message message = history.messages().get(index);
        if (message instanceof UserMessage user && kind != Kind.PROMPT) {
            return kind == Kind.TEXT ? new UserMessage(user.content()) : new UserMessage("", user.attachments());
        }
        return message;
    }

    /** The history with stand-ins for these parts. They are a snapshot's stand-ins, so the transcript stays whole. */
    static History without(Collection<Part> parts, History history, Cause cause) {
        Snapshot old = history.snapshot();
        var messages = new ArrayList<>(history.messages());
        var standIns = new HashMap<>(old.shortened());
        String summary = old.summary();
        for (Part part : parts) {
            if (part.kind == Kind.SUMMARY) {
                summary = "";
            } else {
                messages.set(part.index, part.standIn(messages.get(part.index), cause));
                standIns.put(old.dropped() + part.index, messages.get(part.index));
            }
        }
        return new History(history.version(), new Snapshot(old.dropped(), summary, standIns), messages);
    }

    private Message standIn(Message message, Cause cause) {
        String note = "[%s is left out, because %s]".formatted(describe(message), cause.reason);
        if (message instanceof UserMessage user) {
            return switch (kind) {
                case PROMPT -> NO_PROMPT;
                case ATTACHMENTS -> new UserMessage((user.content() + "\n\n" + note).strip());
                case TEXT, SUMMARY -> new UserMessage(note, user.attachments());
            };
        }
        if (message instanceof ToolMessage result) {
            return new ToolMessage(result.callId(), result.name(), note, result.state());
        }
        return new AssistantMessage(note);
    }

    /** Quotes nothing, because the model is sent these words and the server might refuse any of the originals. */
    private String describe(Message message) {
        if (message instanceof AssistantMessage reply) {
            return reply.toolCalls().isEmpty() ? "an answer" : "a step in which tools were already called";
        }
        if (message instanceof ToolMessage) {
            return "this result";
        }
        return kind == Kind.ATTACHMENTS ? "what the user attached" : "what the user said";
    }

    SetAside event(Session session, History history, Cause cause) {
        if (kind == Kind.SUMMARY) {
            return new SetAside(session.id(), -1, "the summary of the earlier turns", cause);
        }
        Message message = history.messages().get(index);
        int place = history.snapshot().dropped() + index;
        // A prompt has moved up if a compaction cut steps from its turn.
        List<Message> transcript = session.transcript();
        while (message instanceof UserMessage && place > 0 && !(transcript.get(place) instanceof UserMessage)) {
            place--;
        }
        return new SetAside(session.id(), place, name(message), cause);
    }

    private String name(Message message) {
        if (message instanceof ToolMessage result) {
            return "the result of " + result.name();
        }
        if (message instanceof AssistantMessage reply && !reply.toolCalls().isEmpty()) {
            return reply.toolCalls().stream()
                    .map(ToolCall::name)
                    .collect(Collectors.joining(", ", "the call to ", " with its result"));
        }
        if (message instanceof UserMessage user && kind == Kind.ATTACHMENTS) {
            return user.attachments().stream().map(Attachment::name).collect(Collectors.joining(", "));
        }
        if (message instanceof UserMessage) {
            return kind == Kind.PROMPT ? "this prompt" : "an earlier prompt";
        }
        return "an earlier answer";
    }
}
