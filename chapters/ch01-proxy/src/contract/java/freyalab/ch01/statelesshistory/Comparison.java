package freyalab.ch01.statelesshistory;

import static freyalab.ch01.statelesshistory.History.show;
import static freyalab.ch01.statelesshistory.StrictServer.calls;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a request tells what was stored: all of it, once and in order. A repair is free to join assistant
 * messages or to keep them apart, and to word its notes as it likes.
 */
final class Comparison {
    private record StoredCall(ToolCall call, @Nullable ToolMessage result) {}

    private record Stored(Message message, List<StoredCall> calls) {}

    /** What the request has yet to tell. */
    private final Deque<Stored> due = new ArrayDeque<>();

    private final List<StoredCall> allCalls;
    private final boolean idsAreSound;

    private Comparison(List<Message> stored) {
        IntStream.range(0, stored.size())
                .filter(i -> !(stored.get(i) instanceof ToolMessage) && !StrictServer.isEmpty(stored.get(i)))
                .mapToObj(i -> new Stored(stored.get(i), callsAt(stored, i)))
                .sorted(Comparator.comparing(next -> !(next.message() instanceof SystemMessage)))
                .forEachOrdered(due::add);
        allCalls = due.stream().flatMap(next -> next.calls().stream()).toList();
        List<String> ids = allCalls.stream().map(next -> next.call().id()).toList();
        idsAreSound = ids.stream().filter(id -> !id.isBlank()).distinct().count() == ids.size();
    }

    static Optional<String> difference(List<Message> stored, List<Message> sent) {
        var comparison = new Comparison(stored);
        for (int i = 0; i < sent.size(); i++) {
            Optional<String> difference =
                    sent.get(i) instanceof ToolMessage ? Optional.empty() : comparison.at(sent, i);
            if (difference.isPresent()) {
                return difference;
            }
        }
        return comparison.nextIsGone();
    }

    /** Pairs each call of a message with the first result that has its id, before the next assistant message. */
    private static List<StoredCall> callsAt(List<Message> messages, int index) {
        var results = new ArrayList<ToolMessage>();
        for (int i = index + 1; i < messages.size() && !(messages.get(i) instanceof AssistantMessage); i++) {
            if (messages.get(i) instanceof ToolMessage result) {
                results.add(result);
            }
        }
        var pairs = new ArrayList<StoredCall>();
        for (ToolCall call : calls(messages.get(index))) {
            Optional<ToolMessage> result = results.stream()
                    .filter(candidate -> candidate.callId().equals(call.id()))
                    .findFirst();
            result.ifPresent(results::remove);
            pairs.add(new StoredCall(call, result.orElse(null)));
        }
        return pairs;
    }

    private Optional<String> nextIsGone() {
        return Optional.ofNullable(due.peek()).map(next -> show(next.message()) + " is gone, changed or out of order");
    }

    private Optional<String> at(List<Message> sent, int index) {
        Message message = sent.get(index);
        List<Stored> parts = takePartsOf(message);
        if (parts.isEmpty() && holdsNextPrompt(message)) {
            return Optional.of(show(due.element().message()) + " was changed, or joined to another prompt");
        }
        if (parts.isEmpty()) {
            return isNeededNote(
                            message, index == 0 ? "system" : sent.get(index - 1).role())
                    ? Optional.empty()
                    : nextIsGone().or(() -> Optional.of(show(message) + " was never stored, and is not needed"));
        }
        List<StoredCall> storedCalls =
                parts.stream().flatMap(part -> part.calls().stream()).toList();
        return textDifference(parts.stream().map(Stored::message).toList(), message)
                .or(() -> callDifference(storedCalls, callsAt(sent, index)));
    }

    /** Takes the stored message that this one tells, or the several that it joins. */
    private List<Stored> takePartsOf(Message message) {
        if (message instanceof UserMessage) {
            return !due.isEmpty() && due.element().message().equals(message) ? List.of(due.remove()) : List.of();
        }
        var parts = new ArrayList<Stored>();
        int position = 0;
        int callsLeft = calls(message).size();
        while (!due.isEmpty() && due.element().message().role().equals(message.role())) {
            Stored next = due.element();
            String text = next.message().content().strip();
            int found = message.content().indexOf(text, position);
            callsLeft -= next.calls().size();
            if (found < 0 || callsLeft < 0) {
                break;
            }
            position = found + text.length();
            parts.add(due.remove());
            if (next.calls().stream().anyMatch(call -> call.result() != null)) {
                break; // What the model said after a result cannot move in front of it.
            }
        }
        return parts;
    }

    private boolean holdsNextPrompt(Message message) {
        return message instanceof UserMessage
                && !due.isEmpty()
                && due.element().message() instanceof UserMessage next
                && !next.content().isBlank()
                && message.content().contains(next.content().strip());
    }

    /** Whether the message only fills the turn that is missing between the previous role and what is due next. */
    private boolean isNeededNote(Message message, String previousRole) {
        boolean userIsNext = !due.isEmpty() && due.element().message() instanceof UserMessage;
        boolean modelsTurn = previousRole.equals("user") || previousRole.equals("tool");
        return modelsTurn == userIsNext
                && message.role().equals(modelsTurn ? "assistant" : "user")
                && calls(message).isEmpty()
                && StrictServer.files(message).isEmpty();
    }

    private static Optional<String> textDifference(List<Message> parts, Message sent) {
        Message last = parts.get(parts.size() - 1);
        if (last instanceof AssistantMessage before
                && sent instanceof AssistantMessage after
                && !(after.reasoning().equals(before.reasoning())
                        && Objects.equals(after.signature(), before.signature()))) {
            return Optional.of("the reasoning or the signature of " + show(last) + " was lost or changed");
        }
        if (parts.size() == 1) {
            boolean same = sent.content().isBlank() || sent.content().equals(last.content());
            return same ? Optional.empty() : Optional.of("the text of " + show(last) + " was changed");
        }
        return joinDifference(
                parts.stream().filter(part -> !part.content().isBlank()).toList(), sent.content());
    }

    /** Each text must be there as it was stored, with only white space around it. */
    private static Optional<String> joinDifference(List<Message> parts, String joined) {
        int end = 0;
        for (Message part : parts) {
            int start = joined.indexOf(part.content(), end);
            if (start < 0 || !joined.substring(end, start).isBlank()) {
                return Optional.of("the text of " + show(part) + " was changed when it was joined");
            }
            if (end > 0 && !joined.substring(end - 1, start).contains("\n")) {
                return Optional.of("two texts were joined with no line break between them");
            }
            end = start + part.content().length();
        }
        return joined.substring(end).isBlank() ? Optional.empty() : Optional.of("a text was added or sent twice");
    }

    private Optional<String> callDifference(List<StoredCall> stored, List<StoredCall> sent) {
        if (stored.size() != sent.size()) {
            return Optional.of("a call was added or moved");
        }
        for (int i = 0; i < stored.size(); i++) {
            ToolCall before = stored.get(i).call();
            ToolCall after = sent.get(i).call();
            String id = idsAreSound ? before.id() : after.id();
            String arguments = StrictServer.isJsonObject(before.arguments()) ? before.arguments() : after.arguments();
            if (!after.equals(new ToolCall(id, before.name(), arguments, before.signature()))) {
                return Optional.of(before + " became " + after);
            }
            if (!isRightResult(stored.get(i).result(), sent.get(i).result())) {
                return Optional.of("the call " + after.id() + " did not get its own result, with its text and state");
            }
        }
        return Optional.empty();
    }

    private boolean isRightResult(@Nullable ToolMessage stored, @Nullable ToolMessage sent) {
        if (sent == null) {
            return false;
        }
        if (stored == null) {
            return allCalls.stream()
                    .map(StoredCall::result)
                    .noneMatch(other -> other != null && other.content().equals(sent.content()));
        }
        return sent.state() == stored.state()
                && (stored.content().isBlank() || sent.content().equals(stored.content()));
    }
}
