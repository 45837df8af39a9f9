package freyalab.ch00.stableprefix;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.fail;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A model of a provider's cache: it writes two requests as text, and reuses all up to the first difference. */
final class CachedPrefix {
    private final Change change;
    private final String first;
    private final String second;
    private final String cached;

    CachedPrefix(Layout layout, Change change) {
        this.change = change;
        first = text(layout.layOut(change.first()));
        second = text(layout.layOut(change.second()));
        int difference = Arrays.mismatch(first.toCharArray(), second.toCharArray());
        cached = difference < 0 ? first : first.substring(0, difference);
    }

    void assertHoldsInstructionsAndNotes() {
        assertHolds("the instructions", change.first().system(), 0);
        change.first().toolNotes().forEach(note -> assertHolds("the tool note", note, 0));
    }

    /** Also the summary, the tools and that many messages of the history. */
    void assertHoldsAllUpTo(int messages) {
        assertHoldsInstructionsAndNotes();
        assertHolds("the summary", change.first().summary(), 0);
        change.first().tools().forEach(tool -> assertHolds("the tool", text(tool), 0));
        int from = 0;
        for (Message message : change.first().history().subList(0, messages)) {
            // A layout may add text to a user message, so only the user's own words are looked for.
            String text = message instanceof UserMessage ? message.content() : text(message);
            from = assertHolds("the " + message.role() + " message", text, from);
        }
    }

    void assertHoldsEverything() {
        if (!first.equals(second)) {
            failWith("That should have changed nothing");
        }
        assertHoldsAllUpTo(change.first().history().size());
    }

    /** Returns where the text ends. */
    private int assertHolds(String name, String text, int from) {
        int at = cached.indexOf(text, from);
        if (at < 0 && !first.contains(text)) {
            fail("%s\nThe first request lacks %s %s.", change, name, Prompts.show(text));
        } else if (at < 0) {
            failWith("The cache should also have held " + name + " " + Prompts.show(text));
        }
        return at + text.length();
    }

    private void failWith(String due) {
        fail(
                "%s\nOnly %d of %d characters came from the cache, because the two requests differ here:"
                        + "\n  first:  %s\n  second: %s\n%s.",
                change, cached.length(), second.length(), aroundDifference(first), aroundDifference(second), due);
    }

    private String aroundDifference(String text) {
        int from = Math.max(0, cached.length() - 40);
        int to = Math.min(text.length(), cached.length() + 25);
        return quote((from > 0 ? "…" : "") + text.substring(from, to) + (to < text.length() ? "…" : ""));
    }

    /** Chat templates write the tools between the system text and the conversation. */
    private static String text(Request request) {
        List<Message> messages = request.messages();
        var texts = new ArrayList<>(messages.stream().map(CachedPrefix::text).toList());
        int toolsAt = !messages.isEmpty() && messages.get(0) instanceof SystemMessage ? 1 : 0;
        texts.addAll(toolsAt, request.tools().stream().map(CachedPrefix::text).toList());
        return String.join("", texts);
    }

    private static String text(Message message) {
        var text = new StringBuilder("<" + message.role() + ">" + message.content());
        if (message instanceof AssistantMessage reply) {
            reply.toolCalls().forEach(call -> text.append("<call>").append(call.name()));
        }
        return text.toString();
    }

    private static String text(ToolSpec tool) {
        return "<function>" + tool.name() + ": " + tool.description() + " " + tool.schema();
    }
}
