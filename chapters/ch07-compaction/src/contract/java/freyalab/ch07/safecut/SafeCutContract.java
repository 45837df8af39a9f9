package freyalab.ch07.safecut;

import static org.assertj.core.api.Assertions.fail;

import freyalab.compaction.HistoryCut;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each rule tries its smallest case first. A message's text is its name: "user2" opens the second turn. */
@Contract
record SafeCutContract(Version<HistoryCut> cuts, Random random) {
    private static final List<Message> SYSTEM = List.of(new SystemMessage("system"));
    private static final int AMPLE = 1000;

    /** @param room how many messages fit */
    private record Cut(List<Message> messages, int turns, int room, List<Message> kept) {
        void require(boolean condition, String problem) {
            if (!condition) {
                String limit = room == AMPLE ? "" : " with room for " + room + " messages";
                fail(
                        "asked for %s turn(s) of %s%s, it kept %s: %s",
                        turns, names(messages), limit, names(kept), problem);
            }
        }

        void mustKeep(List<Message> expected) {
            require(kept.equals(expected), "that should be " + names(expected));
        }
    }

    @Rule(number = 1, id = "latest-turns", says = "Of a plain conversation, the latest turns are kept.")
    void latestTurns() {
        List<List<Message>> turns = IntStream.rangeClosed(1, 4 + random.nextInt(4))
                .mapToObj(n -> turn(n))
                .toList();
        for (int wanted = 1; wanted <= turns.size() + 1; wanted++) {
            cut(join(List.of(), turns), wanted, AMPLE).mustKeep(join(List.of(), latest(turns, wanted)));
        }
    }

    @Rule(number = 2, id = "system-stays", says = "The system prompt is always kept, and stays first.")
    void systemStays() {
        forEachCut(
                cut -> cut.require(cut.kept().stream().limit(1).toList().equals(SYSTEM), "the system prompt is gone"));
        List<Message> twoParts = List.of(new SystemMessage("system1"), new SystemMessage("system2"));
        Cut last = cut(join(twoParts, List.of(turn(1), turn(2))), 1, AMPLE);
        last.require(last.kept().stream().limit(2).toList().equals(twoParts), "part of the system prompt is gone");
    }

    @Rule(number = 3, id = "no-orphans", says = "A tool call and all of its results are kept or dropped together.")
    void noOrphans() {
        forEachCut(cut -> {
            var unanswered = new ArrayList<String>();
            for (Message message : cut.kept()) {
                if (message instanceof AssistantMessage reply) {
                    reply.toolCalls().forEach(call -> unanswered.add(call.id()));
                }
                if (message instanceof ToolMessage result) {
                    cut.require(unanswered.remove(result.callId()), result.content() + " has lost its call");
                }
            }
            cut.require(unanswered.isEmpty(), "a call has lost its result");
        });
    }

    @Rule(number = 4, id = "user-first", says = "After the system prompt, the user speaks first.")
    void userFirst() {
        forEachCut(cut -> cut.require(
                cut.kept().stream().dropWhile(SYSTEM::contains).limit(1).anyMatch(UserMessage.class::isInstance),
                "that does not begin with the user"));
    }

    @Rule(number = 5, id = "turns-that-fit", says = "As many whole turns are kept as fit, up to the number asked for.")
    void turnsThatFit() {
        for (List<List<Message>> turns : conversations()) {
            for (int fitting = 1; fitting <= turns.size(); fitting++) {
                List<Message> expected = join(SYSTEM, latest(turns, fitting));
                cut(join(SYSTEM, turns), fitting, AMPLE).mustKeep(expected);
                cut(join(SYSTEM, turns), 6, expected.size()).mustKeep(expected);
                cut(join(SYSTEM, turns), 6, expected.size() + 1).mustKeep(expected);
            }
        }
    }

    @Rule(
            number = 6,
            id = "long-turn",
            says = "A turn that does not fit keeps its prompt and its latest steps, the last one always.",
            stretch = true)
    void longTurn() {
        List<List<Message>> steps = IntStream.rangeClosed(1, 3 + random.nextInt(3))
                .mapToObj(n -> step("2." + n, 1 + random.nextInt(3)))
                .toList();
        List<Message> prompt = List.of(new UserMessage("user2"));
        List<Message> messages = join(join(SYSTEM, List.of(turn(1), prompt)), steps);
        for (int fitting = 1; fitting <= steps.size(); fitting++) {
            List<Message> expected = join(join(SYSTEM, List.of(prompt)), latest(steps, fitting));
            cut(messages, 6, expected.size()).mustKeep(expected);
        }
        cut(messages, 6, 1).mustKeep(join(join(SYSTEM, List.of(prompt)), latest(steps, 1)));
    }

    private void forEachCut(Consumer<Cut> check) {
        for (List<List<Message>> turns : conversations()) {
            for (int wanted = 1; wanted <= turns.size(); wanted++) {
                check.accept(cut(join(SYSTEM, turns), wanted, AMPLE));
            }
        }
    }

    private Cut cut(List<Message> messages, int turns, int room) {
        return new Cut(messages, turns, room, cuts.create().keep(messages, turns, kept -> kept.size() <= room));
    }

    private List<List<List<Message>>> conversations() {
        var conversations =
                new ArrayList<>(List.of(List.of(turn(1, 1)), List.of(turn(1, 2)), List.of(turn(1), turn(2, 1))));
        for (int i = 0; i < 10; i++) {
            conversations.add(IntStream.rangeClosed(1, 2 + i / 2)
                    .mapToObj(n -> turn(n, random.ints(random.nextInt(3), 1, 4).toArray()))
                    .toList());
        }
        return conversations;
    }

    /** @param callsPerStep how many tools each step calls before the answer */
    private static List<Message> turn(int number, int... callsPerStep) {
        var turn = new ArrayList<Message>(List.of(new UserMessage("user" + number)));
        for (int i = 0; i < callsPerStep.length; i++) {
            turn.addAll(step(number + "." + (i + 1), callsPerStep[i]));
        }
        turn.add(new AssistantMessage("answer" + number));
        return turn;
    }

    private static List<Message> step(String name, int callCount) {
        List<ToolCall> calls = IntStream.range(0, callCount)
                .mapToObj(i -> new ToolCall(name + (char) ('a' + i), "search", "{}"))
                .toList();
        var step = new ArrayList<Message>(List.of(new AssistantMessage("calls" + name, calls)));
        calls.forEach(call -> step.add(ToolMessage.answering(call, "result" + call.id())));
        return step;
    }

    private static List<List<Message>> latest(List<List<Message>> parts, int count) {
        return parts.subList(Math.max(0, parts.size() - count), parts.size());
    }

    private static List<Message> join(List<Message> head, List<List<Message>> parts) {
        return Stream.concat(head.stream(), parts.stream().flatMap(List::stream))
                .toList();
    }

    private static String names(List<Message> messages) {
        return messages.stream().map(Message::content).collect(Collectors.joining(" ", "[", "]"));
    }
}
