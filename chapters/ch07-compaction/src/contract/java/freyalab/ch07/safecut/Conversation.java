package freyalab.ch07.safecut;

import freyalab.kit.contract.Choices;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Messages whose turns are known, so that a rule can list the right cuts. A message's text is its name: "user2" opens
 * the second turn.
 *
 * @param beforeTurns what stands between the system messages and the first turn, such as a greeting
 */
record Conversation(List<Message> system, List<Message> beforeTurns, List<List<Message>> turns) {
    static final Message GREETING = new AssistantMessage("greeting");

    private static final int NAMES_SHOWN = 30;

    static Conversation generate(Choices choices) {
        List<Message> system = IntStream.rangeClosed(1, choices.between(0, 3))
                .<Message>mapToObj(n -> new SystemMessage("system" + n))
                .toList();
        // Equal messages and equal call ids in different turns defeat a search by value.
        boolean repeats = choices.oneIn(3);
        var turns = new ArrayList<List<Message>>();
        choices.list(0, 9, () -> turns.add(turn(choices, repeats ? "" : String.valueOf(turns.size() + 1))));
        for (int i = 0; i < turns.size(); i++) {
            if (choices.oneIn(6)) {
                // Never before the last turn's first step: the task leaves open whether a cut to steps keeps that.
                boolean afterPrompt = i < turns.size() - 1 && choices.oneIn(2);
                turns.get(i).add(afterPrompt ? 1 : turns.get(i).size(), new SystemMessage("system-note"));
            }
        }
        return new Conversation(system, choices.oneIn(3) ? greeting(choices) : List.of(), turns);
    }

    /** Whatever a turn may hold after its user message, so the assistant may call tools before anyone has asked. */
    private static List<Message> greeting(Choices choices) {
        List<Message> greeting = turn(choices, "0");
        greeting.remove(0);
        if (choices.oneIn(3)) {
            greeting.add(0, GREETING);
        }
        if (!greeting.isEmpty() && choices.oneIn(3)) {
            greeting.add(new SystemMessage("system-note"));
        }
        return greeting;
    }

    /** It may lack its answer: a call failed, or the turn is still going on. */
    private static List<Message> turn(Choices choices, String name) {
        List<Message> turn = turn(name, choices.list(0, 3, () -> 1 + choices.size(1, 11)));
        if (choices.oneIn(3)) {
            turn.remove(turn.size() - 1);
        }
        return turn;
    }

    /** @param callsPerStep how many tools each step calls before the answer */
    static List<Message> turn(String name, List<Integer> callsPerStep) {
        var turn = new ArrayList<Message>(List.of(new UserMessage("user" + name)));
        for (int step = 0; step < callsPerStep.size(); step++) {
            String stepName = name.isEmpty() ? "" : name + "." + (step + 1);
            List<ToolCall> calls = IntStream.range(0, callsPerStep.get(step))
                    .mapToObj(i -> new ToolCall(stepName + (char) ('a' + i), "tool" + name, "{}"))
                    .toList();
            turn.add(new AssistantMessage("calls" + stepName, calls));
            calls.forEach(call -> turn.add(ToolMessage.answering(call, "result" + call.id())));
        }
        turn.add(new AssistantMessage("answer" + name));
        return turn;
    }

    List<Message> messages() {
        return join(join(system, List.of(beforeTurns)), turns);
    }

    /** The system messages and so many whole turns, or all if there are fewer. */
    List<Message> latest(int count) {
        return join(system, turns.subList(Math.max(0, turns.size() - count), turns.size()));
    }

    /** Each way to keep the last prompt with its latest steps, from all steps down to the last one. */
    List<List<Message>> lastTurnCuts() {
        var cuts = new ArrayList<>(List.of(latest(1)));
        List<Message> turn = turns.isEmpty() ? List.of() : turns.get(turns.size() - 1);
        for (int i = 2; i < turn.size(); i++) {
            if (turn.get(i) instanceof AssistantMessage) {
                cuts.add(join(system, List.of(turn.subList(0, 1), turn.subList(i, turn.size()))));
            }
        }
        return cuts;
    }

    static String names(List<Message> messages) {
        int hidden = Math.max(0, messages.size() - NAMES_SHOWN);
        return messages.stream()
                .limit(NAMES_SHOWN)
                .map(Message::content)
                .collect(Collectors.joining(" ", "[", hidden == 0 ? "]" : " and " + hidden + " more]"));
    }

    @Override
    public String toString() {
        return names(messages());
    }

    private static List<Message> join(List<Message> head, List<List<Message>> parts) {
        return Stream.concat(head.stream(), parts.stream().flatMap(List::stream))
                .toList();
    }
}
