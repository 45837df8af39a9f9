package freyalab.ch07.summaryloop;

import static freyalab.ch07.summaryloop.Input.sentences;

import freyalab.ch07.fakes.Words;
import freyalab.compaction.Goal;
import freyalab.compaction.Shortener;
import freyalab.compaction.TurnCut;
import freyalab.kit.contract.Choices;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import java.util.ArrayList;
import java.util.List;

/** Generates the inputs of a pass. The limit is set from the messages, so that the narrow cases come up often. */
final class Inputs {
    static final List<String> BLANKS = List.of("", " \n", "\u3000");

    /** More than any limit here has room for. */
    private static final String HUGE_ARGUMENTS = "{\"text\":\"" + Words.of(1100) + "\"}";

    private Inputs() {}

    static Input generate(Choices choices) {
        List<Message> messages = history(choices);
        Goal goal = goal(choices, messages);
        return withAnswer(choices, sentences("old", length(choices, goal)), messages, goal);
    }

    /** The same messages, with another goal or another previous summary. */
    static Input vary(Choices choices, Input last) {
        return choices.oneIn(2)
                ? withAnswer(choices, last.previous(), last.messages(), goal(choices, last.messages()))
                : withAnswer(choices, sentences("old", length(choices, last.goal())), last.messages(), last.goal());
    }

    private static Input withAnswer(Choices choices, String previous, List<Message> messages, Goal goal) {
        Answer answer =
                switch (choices.between(0, 6)) {
                    case 0, 1, 2 -> new Answer.Says(sentences("新", Math.max(1, length(choices, goal))));
                    case 3 -> new Answer.Says(choices.oneOf(BLANKS));
                    case 4, 5 -> new Answer.Fails(choices.oneOf(List.of(ErrorKind.values())));
                    default -> new Answer.Cancelled();
                };
        return Input.of(previous, messages, goal, answer);
    }

    private static int length(Choices choices, Goal goal) {
        int most = goal.summaryTokens();
        return choices.oneOf(List.of(0, 3, most / 2, most, most + 1, 3 * most + 20));
    }

    private static Goal goal(Choices choices, List<Message> messages) {
        var size = Input.size(choices.between(30, 1200), choices.between(0, 8));
        int summaryTokens = choices.oneIn(10) ? 0 : choices.between(20, 200);
        List<Message> lastStep = new TurnCut().keep(messages, 1, kept -> false);
        int least = size.applyAsInt("", Shortener.shorten(lastStep, kept -> false));
        int limit = least
                + switch (choices.between(0, 7)) {
                    case 0, 1, 2, 3 -> summaryTokens + choices.between(10, 700);
                    case 4, 5 -> choices.between(0, summaryTokens + 8);
                    case 6 -> choices.between(-1, 1);
                    default -> -choices.between(1, 25);
                };
        int target = limit - limit * choices.between(0, 3) / 10;
        int mostMessages = choices.oneIn(3) ? 1 + choices.size(3, 8) : 100;
        return new Goal(choices.between(1, 7), mostMessages, summaryTokens, target, limit, size);
    }

    private static List<Message> history(Choices choices) {
        var messages = new ArrayList<Message>();
        if (choices.oneIn(6)) {
            messages.add(new SystemMessage(Words.of(20)));
        }
        // Equal messages in different turns defeat a search by value.
        boolean repeats = choices.oneIn(3);
        choices.list(0, 6, () -> messages.addAll(turn(choices, repeats ? "" : String.valueOf(messages.size()))));
        return List.copyOf(messages);
    }

    private static List<Message> turn(Choices choices, String name) {
        var turn = new ArrayList<Message>();
        turn.add(new UserMessage(text(choices, "question" + name, 300)));
        choices.list(0, 2, () -> turn.addAll(step(choices, name + "." + turn.size())));
        if (choices.oneIn(2)) {
            turn.add(new AssistantMessage(text(choices, "answer" + name, 1100)));
        }
        return turn;
    }

    private static List<Message> step(Choices choices, String name) {
        var calls = new ArrayList<ToolCall>();
        for (int i = choices.between(1, 2); i > 0; i--) {
            calls.add(new ToolCall(name + "." + i, "tool" + i, choices.oneIn(12) ? HUGE_ARGUMENTS : "{}"));
        }
        var step = new ArrayList<Message>(List.of(new AssistantMessage("", calls)));
        for (ToolCall call : calls) {
            var state = choices.oneOf(List.of(ToolMessage.State.values()));
            step.add(new ToolMessage(call.id(), call.name(), text(choices, "result" + call.id(), 1100), state));
        }
        return step;
    }

    private static String text(Choices choices, String start, int mostTokens) {
        return choices.oneIn(2) ? (start + " " + Words.of(choices.size(100, mostTokens))).strip() : start;
    }
}
