package freyalab.refusal;

import freyalab.compaction.Compactor;
import freyalab.event.EventBus;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.proxy.Models;
import freyalab.proxy.SessionCalls;
import freyalab.refusal.RefusalSearch.Accepted;
import freyalab.refusal.RefusalSearch.Finding;
import freyalab.refusal.RefusalSearch.RefusedParts;
import freyalab.refusal.RefusalSearch.TooLarge;
import freyalab.refusal.SetAside.Cause;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import freyalab.support.Slot;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Every request repeats the history, so one message that a server refuses would fail every later turn. This class takes
 * such a message out of what is sent. Safe for any thread.
 */
public final class Refusals {
    public static final Slot<Refusals> SLOT = new Slot<>("refusals");

    /** Vendors take 20 to 50 MB in one request, and a request is built in memory. */
    private static final long MAX_ATTACHED_BYTES = 20 << 20;

    private final Models models;
    private final Compactor compactor;
    private final EventBus events;

    public Refusals(Models models, Compactor compactor, EventBus events) {
        this.models = models;
        this.compactor = compactor;
        this.events = events;
    }

    /** Sets the oldest attachments aside while a request would carry too many bytes. The newest turn keeps its own. */
    public void limitAttachments(Session session) {
        boolean done = false;
        while (!done) {
            History history = session.history();
            List<Part> older = olderAttachments(history);
            long bytes = history.messages().stream()
                    .mapToLong(message -> sentBytes(message, session))
                    .sum();
            int count = 0;
            while (count < older.size() && bytes > MAX_ATTACHED_BYTES) {
                bytes -= sentBytes(history.messages().get(older.get(count++).index()), session);
            }
            done = count == 0 || setAside(older.subList(0, count), session, history, Cause.TOO_LARGE);
        }
    }

    /**
     * Changes the history after a call failed with nothing shown.
     *
     * @return the request to send in its place
     * @throws ModelException the failure itself, if no change to the history lets this turn go on
     */
    public Request repair(
            Session session,
            Function<History, Request> layout,
            Request sent,
            ModelException failure,
            Cancellation cancellation) {
        if (isOverWindow(failure)) {
            return compactor.afterOverflow(session, layout, failure, cancellation);
        }
        if (!mayComeFromHistory(failure)) {
            throw failure;
        }
        History history = session.history();
        if (!layout.apply(history).messages().equals(sent.messages())) {
            // A background pass has changed the history meanwhile, perhaps for the better.
            return compactor.fit(session, layout, cancellation);
        }
        Finding finding = find(session, history, layout, failure, cancellation);
        if (finding instanceof RefusedParts refused) {
            boolean stored = setAside(refused.parts(), session, history, Cause.REFUSED);
            if (stored && refused.parts().stream().anyMatch(part -> endsTheTurn(part, history))) {
                throw failure;
            }
        } else if (finding instanceof TooLarge) {
            List<Part> older = olderAttachments(history);
            if (older.isEmpty()) {
                return compactor.afterOverflow(session, layout, failure, cancellation);
            }
            setAside(older.subList(0, (older.size() + 1) / 2), session, history, Cause.TOO_LARGE);
        } else {
            if (finding instanceof Accepted && failure.kind() == ErrorKind.BLOCKED) {
                // The server blocked the answer, and would do so again if a later turn gave it.
                setPromptAside(session, Cause.REFUSED);
            }
            throw failure;
        }
        return compactor.fit(session, layout, cancellation);
    }

    /** Sets the newest prompt aside, unless its answer has begun. */
    public void setPromptAside(Session session, Cause cause) {
        boolean done = false;
        while (!done) {
            History history = session.history();
            List<Part> prompt = Part.of(history).stream()
                    .filter(part -> part.kind() == Part.Kind.PROMPT)
                    .toList();
            done = prompt.isEmpty() || setAside(prompt, session, history, cause);
        }
    }

    /** Status 413 is about bytes, of which one attachment may have more than all the text. */
    public static boolean isOverWindow(ModelException failure) {
        return failure.kind() == ErrorKind.OVERFLOW && failure.status() != 413;
    }

    /** Moderation may answer 403, and a chat template that cannot take a message answers 500. */
    private static boolean mayComeFromHistory(ModelException failure) {
        // The first model's empty account must not hide the refusal of its fallback.
        boolean byAFallback = Stream.of(failure.getSuppressed())
                .anyMatch(other -> other instanceof ModelException error && RefusalSearch.isRefusal(error));
        return byAFallback || RefusalSearch.isRefusal(failure) || failure.status() == 403 || failure.status() == 500;
    }

    private Finding find(
            Session session,
            History history,
            Function<History, Request> layout,
            ModelException failure,
            Cancellation cancellation) {
        List<Part> parts = Part.of(history);
        if (parts.stream().allMatch(part -> part.kind() == Part.Kind.PROMPT)) {
            // With no history there is nothing to search. A 403 or a 500 may pass, so the prompt then stays.
            return RefusalSearch.isRefusal(failure) ? new RefusedParts(parts) : new RefusalSearch.Unknown();
        }
        var calls = new SessionCalls(models, session, cancellation);
        return new RefusalSearch(history, failure, layout, calls::ask).run();
    }

    /** Without its prompt, or without the step whose results are due, the turn has nothing to answer. */
    private static boolean endsTheTurn(Part part, History history) {
        List<Message> messages = history.messages();
        int lastStep = messages.size() - 1;
        while (lastStep > 0 && messages.get(lastStep) instanceof ToolMessage) {
            lastStep--;
        }
        return part.index() == lastStep || part.index() == newestPrompt(history);
    }

    private static List<Part> olderAttachments(History history) {
        int newest = newestPrompt(history);
        return Part.of(history).stream()
                .filter(part -> part.kind() == Part.Kind.ATTACHMENTS && part.index() < newest)
                .toList();
    }

    private static int newestPrompt(History history) {
        int index = history.messages().size() - 1;
        while (index > 0 && !(history.messages().get(index) instanceof UserMessage)) {
            index--;
        }
        return index;
    }

    private long sentBytes(Message message, Session session) {
        if (!(message instanceof UserMessage user)) {
            return 0;
        }
        return user.attachments().stream()
                .filter(file -> models.candidates(session.state().model()).stream()
                        .anyMatch(model -> model.accepts(file.kind())))
                .mapToLong(Attachment::size)
                .sum();
    }

    /** Returns false, and changes nothing, if a compaction was stored since the history was read. */
    private boolean setAside(List<Part> parts, Session session, History history, Cause cause) {
        boolean stored =
                session.compact(history, Part.without(parts, history, cause).snapshot());
        if (stored) {
            parts.forEach(part -> events.emit(SetAside.TOPIC, part.event(session, history, cause)));
        }
        return stored;
    }
}
