package freyalab.ch07.sample;

import static java.util.stream.Collectors.joining;

import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A sailor asks about tides, turn after turn, and now and then mentions something to remember. Both sides are scripted.
 */
public final class TideScript {
    static final ToolSpec TIDES = new ToolSpec(
            "tide_table",
            "The height of the water in a harbour, hour by hour",
            "{\"type\":\"object\",\"properties\":{\"day\":{\"type\":\"integer\"}},\"required\":[\"day\"]}");

    private static final Pattern SENTENCE_WITH_NUMBER = Pattern.compile("\\b[A-Z][a-z ]+\\d[\\w ]*\\.");

    private TideScript() {}

    /** The fact that the user mentions in that turn: one in every three. */
    public static Optional<String> fact(int turn) {
        return turn % 3 == 1
                ? Optional.of("The code of locker " + turn + " is " + (1000 + turn * 7919 % 9000) + ".")
                : Optional.empty();
    }

    /** A turn up to its last model call: the prompt, then up to two parallel calls with their results. */
    static List<Message> opening(int turn, int rows) {
        var messages = new ArrayList<Message>();
        messages.add(new UserMessage(fact(turn).map(fact -> fact + " ").orElse("") + "When can we leave the harbour?"));
        List<ToolCall> calls = IntStream.range(0, new Random(turn * 7919L).nextInt(3))
                .mapToObj(i -> new ToolCall("call_" + turn + "_" + i, TIDES.name(), "{\"day\":" + (turn + i) + "}"))
                .toList();
        if (!calls.isEmpty()) {
            messages.add(new AssistantMessage("", calls));
            calls.forEach(call -> messages.add(ToolMessage.answering(call, tideTable(turn, rows))));
        }
        return messages;
    }

    /** The model. Its summaries are extractive: it copies each sentence that holds a number, and understands none. */
    static AssistantMessage reply(Request request) {
        if (!request.tools().isEmpty()) {
            return new AssistantMessage("[scripted] Leave an hour before high water, and keep to the marked channel.");
        }
        return new AssistantMessage(SENTENCE_WITH_NUMBER
                .matcher(request.messages().get(1).content())
                .results()
                .map(MatchResult::group)
                .collect(joining(" ", "[scripted, extractive] ", "")));
    }

    private static String tideTable(int day, int rows) {
        return IntStream.range(0, rows)
                .mapToObj(hour -> Text.format("%02d:00 %.1f m", hour % 24, 3 + 2 * Math.sin((day + hour) / 2.0)))
                .collect(joining("\n"));
    }
}
