package freyalab.refusal;

import freyalab.message.AssistantMessage;
import freyalab.message.Request;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.refusal.SetAside.Cause;
import freyalab.session.History;
import freyalab.token.RequestSize;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds out why a server refused a history, by sending it parts of that history. An error's wording seldom names the
 * message, and differs for each vendor. A search sends about two requests for each halving of the history.
 */
final class RefusalSearch {
    /** Ends each probe, so that the model carries out no order in it. No call in the reply is run. */
    static final String PROBE = "This is only a connection test. Reply with OK.";

    sealed interface Finding {}

    /** The server refuses each of these on its own. */
    record RefusedParts(List<Part> parts) implements Finding {}

    /** The server takes every part, but not all of them together. */
    record TooLarge() implements Finding {}

    /** The server takes the whole history now. */
    record Accepted() implements Finding {}

    /** The history is not the cause, or the server's answers are not steady enough to tell. */
    record Unknown() implements Finding {}

    /** Another error, such as a rate limit, ended the search. */
    record Interrupted() implements Finding {}

    /** No server has a limit this low. */
    private static final int SURELY_SMALL_BYTES = 3000;

    private final History history;
    private final List<Part> parts;
    private final ModelException refusal;
    private final Function<History, Request> layout;
    private final Consumer<Request> send;

    /** @param send throws a {@link ModelException} unless the request is answered */
    RefusalSearch(History history, ModelException refusal, Function<History, Request> layout, Consumer<Request> send) {
        this.history = history;
        this.parts = Part.of(history);
        this.refusal = refusal;
        this.layout = layout;
        this.send = send;
    }

    /** Whether the server objects to the request itself, and so would again. */
    static boolean isRefusal(ModelException failure) {
        boolean wrongAddress = failure.status() == 404 || failure.status() == 405;
        return switch (failure.kind()) {
            case BAD_REQUEST -> !wrongAddress;
            case BLOCKED, OVERFLOW -> true;
            default -> false;
        };
    }

    Finding run() {
        try {
            if (refuses(List.of())) {
                return new Unknown();
            }
            if (!refuses(parts)) {
                return new Accepted();
            }
            List<Part> refused = withoutResultsOfRefusedCalls(refusedAmong(parts));
            if (refused.isEmpty() && !mayBeTooLarge()) {
                List<Part> start = shortestRefusedStart();
                return isSteady(List.of(start))
                        ? new RefusedParts(List.of(start.get(start.size() - 1)))
                        : new Unknown();
            }
            if (refused.isEmpty()) {
                return isSteady(List.of(parts)) ? new TooLarge() : new Unknown();
            }
            return isSteady(refused.stream().map(List::of).toList()) ? new RefusedParts(refused) : new Unknown();
        } catch (ModelException anotherError) {
            return new Interrupted();
        }
    }

    /** Asks everything twice in a row. Otherwise a server that fails now and then would cost an innocent message. */
    private boolean isSteady(List<List<Part>> refused) {
        return twice(List.of()).noneMatch(this::refuses)
                && refused.stream().flatMap(RefusalSearch::twice).allMatch(this::refuses);
    }

    private static Stream<List<Part>> twice(List<Part> sent) {
        return Stream.of(sent, sent);
    }

    private boolean mayBeTooLarge() {
        boolean attaches = parts.stream().anyMatch(part -> part.kind() == Part.Kind.ATTACHMENTS);
        return refusal.kind() != ErrorKind.BLOCKED
                && (attaches || RequestSize.UPPER_BOUND.of(layout.apply(history)) > SURELY_SMALL_BYTES);
    }

    /** For parts that are refused only together. The last part of the result is the one that completes them. */
    private List<Part> shortestRefusedStart() {
        int accepted = 0;
        int refused = parts.size();
        while (refused - accepted > 1) {
            int middle = (accepted + refused) / 2;
            if (refuses(parts.subList(0, middle))) {
                refused = middle;
            } else {
                accepted = middle;
            }
        }
        return parts.subList(0, refused);
    }

    /** @param suspects parts that are refused together */
    private List<Part> refusedAmong(List<Part> suspects) {
        if (suspects.size() <= 1) {
            return suspects;
        }
        int middle = suspects.size() / 2;
        var refused = new ArrayList<Part>();
        for (List<Part> half : List.of(suspects.subList(0, middle), suspects.subList(middle, suspects.size()))) {
            if (refuses(half)) {
                refused.addAll(refusedAmong(half));
            }
        }
        return refused;
    }

    /** Whether the server refuses these parts, or repeats its first error, when it is sent nothing else. */
    private boolean refuses(List<Part> sent) {
        try {
            send.accept(layout.apply(probe(sent)));
            return false;
        } catch (ModelException e) {
            if (isRefusal(e) || (e.kind() == refusal.kind() && e.status() == refusal.status())) {
                return true;
            }
            throw e;
        }
    }

    private History probe(List<Part> sent) {
        Set<Part> shown = new HashSet<>(sent);
        sent.forEach(part -> shown.add(callOf(part)));
        Set<Integer> indices = new HashSet<>();
        shown.forEach(part -> indices.add(part.index()));
        List<Part> hidden = parts.stream().filter(part -> !shown.contains(part)).toList();
        History standIns = Part.without(hidden, history, Cause.REFUSED);
        var messages = new ArrayList<>(IntStream.range(0, history.messages().size())
                .filter(indices::contains)
                .mapToObj(standIns.messages()::get)
                .toList());
        messages.add(new UserMessage(PROBE));
        return new History(history.version(), standIns.snapshot(), messages);
    }

    /** A result is refused along with its call, and is not sent once the call is set aside. */
    private List<Part> withoutResultsOfRefusedCalls(List<Part> refused) {
        return refused.stream()
                .filter(part -> callOf(part).equals(part) || !refused.contains(callOf(part)))
                .toList();
    }

    /** For a result, the reply that made the call, without which it cannot be sent. For any other part, that part. */
    private Part callOf(Part part) {
        int index = part.index();
        while (index > 0 && history.messages().get(index) instanceof ToolMessage) {
            index--;
        }
        return index != part.index() && history.messages().get(index) instanceof AssistantMessage
                ? new Part(Part.Kind.TEXT, index)
                : part;
    }
}
