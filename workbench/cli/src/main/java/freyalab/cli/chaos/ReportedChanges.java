package freyalab.cli.chaos;

import freyalab.compaction.Compacted;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.refusal.SetAside;
import freyalab.session.Session;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Remembers which messages the agent has reported as compacted, shortened or set aside. */
final class ReportedChanges {
    /** To shorten a message of this length would save nothing, because the cut needs a note. */
    private static final int TOO_SHORT_TO_CUT = 70;

    private static final int KEY_LENGTH = 30;

    /** Decides how much of a message the model must be told. */
    enum Status {
        WHOLE,
        /** A pass may have cut it anywhere. */
        SHORTENED,
        /** A pass has removed it, so a summary must stand in for it. */
        IN_SUMMARY,
        /** A pass has removed it when no summary could be had. */
        FORGOTTEN,
        SET_ASIDE
    }

    record Entry(Message message, Status status) {}

    private final Set<String> compacted = new HashSet<>();
    private final Set<String> forgotten = new HashSet<>();
    private final Set<Integer> setAside = new HashSet<>();
    private boolean shortenedLately;
    private int mayBeShortBefore;

    /** @param summaryDue whether a summary could have taken the removed messages in */
    void compacted(Compacted pass, boolean summaryDue) {
        List<String> removed = pass.removed().stream().map(ReportedChanges::key).toList();
        compacted.addAll(removed);
        if (!summaryDue) {
            forgotten.addAll(removed);
        }
        shortenedLately |= pass.shortened() > 0;
    }

    void summaryLost() {
        forgotten.addAll(compacted);
    }

    void setAside(SetAside part) {
        if (part.message() < 0) {
            summaryLost();
        } else {
            setAside.add(part.message());
        }
    }

    /** A crash may come between storing a change and reporting it. */
    void crashed(Session session) {
        List<Message> transcript = session.transcript();
        List<Message> kept = session.history().messages();
        IntStream.range(0, transcript.size())
                .filter(i -> !kept.contains(transcript.get(i)))
                .forEach(setAside::add);
    }

    /** Call this for each request of a turn. */
    List<Entry> applyTo(List<Message> transcript) {
        if (shortenedLately) {
            mayBeShortBefore = transcript.size();
            shortenedLately = false;
        }
        var entries = new ArrayList<Entry>();
        boolean callsSetAside = false;
        for (int i = 0; i < transcript.size(); i++) {
            Message message = transcript.get(i);
            callsSetAside = message instanceof ToolMessage ? callsSetAside : setAside.contains(i);
            entries.add(
                    new Entry(message, callsSetAside || setAside.contains(i) ? Status.SET_ASIDE : status(message, i)));
        }
        return entries;
    }

    private Status status(Message message, int index) {
        if (index < mayBeShortBefore
                && !(message instanceof UserMessage)
                && message.content().length() > TOO_SHORT_TO_CUT) {
            return Status.SHORTENED;
        }
        if (compacted.contains(key(message))) {
            return forgotten.contains(key(message)) ? Status.FORGOTTEN : Status.IN_SUMMARY;
        }
        return Status.WHOLE;
    }

    private static String key(Message message) {
        if (message instanceof ToolMessage result) {
            return "result of " + result.callId();
        }
        if (message instanceof AssistantMessage reply && !reply.toolCalls().isEmpty()) {
            return reply.toolCalls().get(0).id();
        }
        return message.content().substring(0, Math.min(message.content().length(), KEY_LENGTH));
    }
}
