package freyalab.refusal;

import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.refusal.Diagnosis.NotRepeated;
import freyalab.refusal.Diagnosis.RefusedParts;
import freyalab.refusal.Diagnosis.ServerFault;
import freyalab.refusal.Diagnosis.TooLarge;
import freyalab.session.History;
import freyalab.session.Snapshot;
import freyalab.token.RequestSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Sends the probes of one search. The search sees each {@link Part} of the history as a message of its own. */
final class Probes implements RefusalSearch.Server {
    /** Ends each probe, so that the model carries out no order in it. No call in the reply is run. */
    private static final String PROBE = "This is only a connection test. Reply with OK.";

    /** No server has a limit this low. */
    private static final int SURELY_SMALL_BYTES = 3000;

    private final History history;
    private final List<Part> parts;
    private final List<Message> messages;
    private final ModelException refusal;
    private final Function<History, Request> layout;
    private final Consumer<Request> send;

    /** @param send throws a {@link ModelException} unless the request is answered */
    Probes(History history, ModelException refusal, Function<History, Request> layout, Consumer<Request> send) {
        this.history = history;
        this.parts = Part.of(history);
        this.messages = parts.stream().map(part -> part.alone(history)).toList();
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

    @Override
    public boolean refuses(List<Message> sent) {
        var probe = new ArrayList<>(sent);
        probe.add(new UserMessage(PROBE));
        try {
            send.accept(layout.apply(new History(history.version(), Snapshot.NONE, probe)));
            return false;
        } catch (ModelException e) {
            if (isRefusal(e) || (e.kind() == refusal.kind() && e.status() == refusal.status())) {
                return true;
            }
            throw e;
        }
    }

    Diagnosis diagnose(RefusalSearch search) {
        try {
            RefusalSearch.Finding finding = search.search(messages, this);
            if (finding instanceof RefusalSearch.Refused refused
                    && !refused.indexes().isEmpty()) {
                return new RefusedParts(partsAt(refused.indexes()));
            }
            if (finding instanceof RefusalSearch.RefusedTogether) {
                return mayBeTooLarge() ? new TooLarge() : lastOfThoseRefusedTogether();
            }
            return finding instanceof RefusalSearch.Accepted ? new NotRepeated() : new ServerFault();
        } catch (ModelException anotherError) {
            return new NotRepeated();
        }
    }

    /** A result needs no note of its own when its call is set aside, because it is then not sent. */
    private List<Part> partsAt(Set<Integer> indexes) {
        return indexes.stream()
                .sorted()
                .filter(index -> callOf(messages, index) == index || !indexes.contains(callOf(messages, index)))
                .map(parts::get)
                .toList();
    }

    /** For a tool result, the index of the reply that made its call. For any other message, its own index. */
    static int callOf(List<Message> messages, int index) {
        int call = index;
        while (call > 0 && messages.get(call) instanceof ToolMessage) {
            call--;
        }
        return call;
    }

    private boolean mayBeTooLarge() {
        boolean attaches = parts.stream().anyMatch(part -> part.kind() == Part.Kind.ATTACHMENTS);
        return refusal.kind() != ErrorKind.BLOCKED
                && (attaches || RequestSize.UPPER_BOUND.of(layout.apply(history)) > SURELY_SMALL_BYTES);
    }

    /** The part that ends the shortest refused start of the history. */
    private Diagnosis lastOfThoseRefusedTogether() {
        int accepted = 0;
        int refused = messages.size();
        while (refused - accepted > 1) {
            int middle = (accepted + refused) / 2;
            if (refuses(messages.subList(0, middle))) {
                refused = middle;
            } else {
                accepted = middle;
            }
        }
        // Asked again, because one passing error in the loop would point to an innocent part.
        boolean steady = !refuses(messages.subList(0, accepted)) && refuses(messages.subList(0, refused));
        return steady ? new RefusedParts(List.of(parts.get(accepted))) : new ServerFault();
    }
}
