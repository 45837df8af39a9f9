package freyalab.ch07.safecut;

import static freyalab.ch07.safecut.Conversation.names;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch07.fakes.Calls;
import freyalab.compaction.HistoryCut;
import freyalab.kit.contract.Choices;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Each rule tries its smallest case first. */
@Contract
record SafeCutContract(Version<HistoryCut> cuts, Random random) {
    private static final List<Message> SYSTEM = List.of(new SystemMessage("system"));
    private static final int AMPLE = Integer.MAX_VALUE;

    /** @param room how many messages fit */
    private record Input(Conversation conversation, int turns, int room) {
        static Input generate(Choices choices) {
            return of(Conversation.generate(choices), choices);
        }

        /** The room is often just enough for some number of turns, or one message short of that. */
        static Input of(Conversation conversation, Choices choices) {
            int turns = choices.oneIn(4) ? Integer.MAX_VALUE : choices.between(1, 10);
            int exact = conversation.latest(choices.between(1, 9)).size();
            return new Input(conversation, turns, choices.oneOf(List.of(AMPLE, exact, exact - 1, exact + 2, 0)));
        }

        List<Message> keptBy(HistoryCut cut, Runnable pause) {
            return cut.keep(conversation.messages(), turns, choice -> {
                pause.run();
                return choice.size() <= room;
            });
        }

        /** One cut, unless even the last turn does not fit: how much of that turn stays is the stretch. */
        List<List<Message>> rightCuts() {
            for (int count = Math.min(turns, conversation.turns().size()); count > 0; count--) {
                if (conversation.latest(count).size() <= room) {
                    return List.of(conversation.latest(count));
                }
            }
            return conversation.lastTurnCuts();
        }

        @Override
        public String toString() {
            return "asked for " + turns + " turn(s) of " + names(conversation.messages())
                    + (room == AMPLE ? "" : " with room for " + Math.max(0, room) + " messages");
        }
    }

    private record Cut(String label, Input input, List<Message> kept) {
        void require(boolean condition, String problem) {
            if (!condition) {
                fail("%s%s, it kept %s: %s", label, input, names(kept), problem);
            }
        }

        void mustBeOneOf(List<List<Message>> right) {
            require(right.contains(kept), "that should be " + names(right.get(0)));
        }

        void mustBeRight() {
            mustBeOneOf(input.rightCuts());
        }
    }

    @Rule(number = 1, id = "latest-turns", says = "Of a plain conversation, the latest turns are kept.")
    void latestTurns() {
        Conversation plain = plain(List.of(), 4 + random.nextInt(8));
        for (int wanted = 1; wanted <= plain.turns().size() + 1; wanted++) {
            cut(plain, wanted, AMPLE).mustBeRight();
        }
    }

    @Rule(number = 2, id = "system-stays", says = "The system prompt is always kept, and stays first.")
    void systemStays() {
        forEachCut(
                cut -> cut.require(cut.kept().stream().limit(1).toList().equals(SYSTEM), "the system prompt is gone"));
        List<Message> twoParts = List.of(new SystemMessage("system1"), new SystemMessage("system2"));
        Cut last = cut(plain(twoParts, 2), 1, AMPLE);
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
            cut.require(!SYSTEM.containsAll(cut.kept()), "no turn is left");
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
        for (Conversation conversation : conversations()) {
            int all = conversation.turns().size();
            for (int fitting = 1; fitting <= all; fitting++) {
                int room = conversation.latest(fitting).size();
                cut(conversation, fitting, AMPLE).mustBeRight();
                cut(conversation, all, room).mustBeRight();
                cut(conversation, all, room + 1).mustBeRight();
            }
        }
    }

    @Rule(number = 6, id = "any-conversation", says = "The cut is right for a conversation of any shape and length.")
    void anyConversation() {
        Property.forAll(
                random,
                130,
                choices -> new Calls<>(
                        Calls.related(
                                choices, () -> Input.generate(choices), last -> Input.of(last.conversation(), choices)),
                        choices.oneIn(6)),
                calls -> {
                    HistoryCut cut = cuts.create();
                    List<List<Message>> kept = calls.run((input, pause) -> input.keptBy(cut, pause));
                    for (int i = 0; i < kept.size(); i++) {
                        new Cut(calls.label(i), calls.inputs().get(i), kept.get(i)).mustBeRight();
                    }
                });
        for (List<Message> system : List.of(List.<Message>of(), SYSTEM)) {
            for (int greetings = 0; greetings <= 1; greetings++) {
                var noTurn = new Conversation(system, Collections.nCopies(greetings, Conversation.GREETING), List.of());
                cut(noTurn, 1, AMPLE).mustBeRight();
                cut(noTurn, 1, 0).mustBeRight();
            }
        }
        int turns = 1030 + random.nextInt(100);
        cut(plain(SYSTEM, turns), Integer.MAX_VALUE, 2 * turns - 2).mustBeRight();
    }

    @Rule(
            number = 7,
            id = "long-turn",
            says = "A turn that does not fit keeps its prompt and its latest steps, the last one always.",
            stretch = true)
    void longTurn() {
        Property.forAll(random, 40, Conversation::generate, conversation -> {
            List<List<Message>> shorter = conversation.turns().isEmpty() ? List.of() : conversation.lastTurnCuts();
            for (int i = 0; i < shorter.size(); i++) {
                int room = shorter.get(i).size();
                List<Message> next = shorter.get(Math.min(i + 1, shorter.size() - 1));
                cut(conversation, 1 + i, room).mustBeOneOf(List.of(shorter.get(i)));
                cut(conversation, 1 + i, room - 1).mustBeOneOf(List.of(next));
            }
        });
    }

    private void forEachCut(Consumer<Cut> check) {
        for (Conversation conversation : conversations()) {
            for (int wanted = 1; wanted <= conversation.turns().size(); wanted++) {
                check.accept(cut(conversation, wanted, AMPLE));
            }
        }
    }

    private Cut cut(Conversation conversation, int turns, int room) {
        var input = new Input(conversation, turns, room);
        return new Cut("", input, input.keptBy(cuts.create(), () -> {}));
    }

    private List<Conversation> conversations() {
        var conversations = new ArrayList<Conversation>();
        conversations.add(of(SYSTEM, List.of(List.of(1))));
        conversations.add(of(SYSTEM, List.of(List.of(2))));
        conversations.add(of(SYSTEM, List.of(List.of(), List.of(1))));
        for (int turns = 2; turns <= 8; turns++) {
            List<List<Integer>> calls = IntStream.range(0, turns)
                    .mapToObj(n -> random.ints(random.nextInt(3), 1, 4).boxed().toList())
                    .toList();
            conversations.add(of(SYSTEM, calls));
        }
        return conversations;
    }

    private static Conversation plain(List<Message> system, int turns) {
        return of(system, Collections.nCopies(turns, List.of()));
    }

    /** @param calls for each turn, how many tools each of its steps calls */
    private static Conversation of(List<Message> system, List<List<Integer>> calls) {
        List<List<Message>> turns = IntStream.range(0, calls.size())
                .mapToObj(i -> Conversation.turn(String.valueOf(i + 1), calls.get(i)))
                .toList();
        return new Conversation(system, List.of(), turns);
    }
}
