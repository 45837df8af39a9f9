package freyalab.refusal;

import freyalab.compaction.Compactor;
import freyalab.event.EventBus;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.proxy.Models;
import freyalab.proxy.SessionCalls;
import freyalab.refusal.Diagnosis.RefusedParts;
import freyalab.refusal.Diagnosis.ServerFault;
import freyalab.refusal.Diagnosis.TooLarge;
import freyalab.refusal.SetAside.Cause;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import freyalab.support.Slot;
import java.util.List;
import java.util.Set;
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

    /** Moderation may answer 403, a router with no model for images 404, and a failing chat template 500. */
    private static final Set<Integer> AMBIGUOUS_STATUSES = Set.of(403, 404, 500);

    private static final Set<ErrorKind> AMBIGUOUS_KINDS =
            Set.of(ErrorKind.UNAVAILABLE, ErrorKind.TRUNCATED, ErrorKind.PROTOCOL);

    private final RefusalSearch search;
    private final Models models;
    private final Compactor compactor;
    private final EventBus events;

    public Refusals(RefusalSearch search, Models models, Compactor compactor, EventBus events) {
        this.search = search;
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
        History history = session.history();
        if (!mayComeFromHistory(failure, history)) {
            throw failure;
        }
        if (!layout.apply(history).messages().equals(sent.messages())) {
            // A background pass has changed the history meanwhile, perhaps for the better.
            return compactor.fit(session, layout, cancellation);
        }
        Diagnosis diagnosis = diagnose(session, history, layout, failure, cancellation);
        if (diagnosis instanceof RefusedParts refused) {
            boolean stored = setAside(refused.parts(), session, history, Cause.REFUSED);
            if (stored && refused.parts().stream().anyMatch(part -> endsTheTurn(part, history))) {
                throw failure;
            }
        } else if (diagnosis instanceof TooLarge) {
            List<Part> older = olderAttachments(history);
            if (older.isEmpty()) {
                return compactor.afterOverflow(session, layout, failure, cancellation);
            }
            setAside(older.subList(0, (older.size() + 1) / 2), session, history, Cause.TOO_LARGE);
        } else {
            if (failure.kind() == ErrorKind.BLOCKED && !(diagnosis instanceof ServerFault)) {
                // The server blocked this prompt's answer, or the search was cut short and the prompt is the newest.
                setPromptAside(session, Cause.REFUSED);
            }
            throw failure;
        }
        return compactor.fit(session, layout, cancellation);
    }

    /** For a call that was blocked after a part of its answer was shown, and so cannot be made again. */
    public void prepareNextTurn(
            Session session, Function<History, Request> layout, ModelException failure, Cancellation cancellation) {
        History history = session.history();
        if (diagnose(session, history, layout, failure, cancellation) instanceof RefusedParts refused) {
            setAside(refused.parts(), session, history, Cause.REFUSED);
        }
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
        return failure.kind() == ErrorKind.OVERFLOW
                && (failure.status() != 413 || failure.window().isPresent());
    }

    private static boolean mayComeFromHistory(ModelException failure, History history) {
        // The first model's empty account must not hide the refusal of its fallback.
        boolean byAFallback = Stream.of(failure.getSuppressed())
                .anyMatch(other -> other instanceof ModelException error && Probes.isRefusal(error));
        if (byAFallback || Probes.isRefusal(failure) || AMBIGUOUS_STATUSES.contains(failure.status())) {
            return true;
        }
        // A firewall may just hang up. That is far more often an outage, so it counts only for a second turn in a row.
        return AMBIGUOUS_KINDS.contains(failure.kind()) && followsAFailedTurn(history);
    }

    private static boolean followsAFailedTurn(History history) {
        int before = newestPrompt(history) - 1;
        return before >= 0
                && !(history.messages().get(before) instanceof AssistantMessage)
                && !history.messages().get(before).equals(Part.NO_PROMPT);
    }

    private Diagnosis diagnose(
            Session session,
            History history,
            Function<History, Request> layout,
            ModelException failure,
            Cancellation cancellation) {
        boolean onlyAPrompt = Part.of(history).stream().map(Part::kind).toList().equals(List.of(Part.Kind.PROMPT));
        if (onlyAPrompt && !Probes.isRefusal(failure)) {
            // The error may pass, so the prompt stays for the next turn's search.
            return new ServerFault();
        }
        var calls = new SessionCalls(models, session, cancellation);
        return new Probes(history, failure, layout, calls::ask)
                .diagnose(onlyAPrompt ? Refusals::checkOnlyPrompt : search);
    }

    /** The cause may also be the system prompt, a tool or a parameter. One probe without the prompt tells. */
    private static RefusalSearch.Finding checkOnlyPrompt(List<Message> history, RefusalSearch.Server server) {
        return server.refuses(List.of()) ? new RefusalSearch.Unknown() : new RefusalSearch.Refused(Set.of(0));
    }

    /** Without its prompt, or without the step whose results are due, the turn has nothing to answer. */
    private static boolean endsTheTurn(Part part, History history) {
        int lastStep = Probes.callOf(history.messages(), history.messages().size() - 1);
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
