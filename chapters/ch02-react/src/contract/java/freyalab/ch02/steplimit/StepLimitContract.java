package freyalab.ch02.steplimit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import freyalab.agent.Finish;
import freyalab.agent.Loop;
import freyalab.ch02.sample.ScriptedChat;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.support.FreyaException;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.IntStream;

@Contract
final class StepLimitContract {
    private final Version<Loop> loops;
    private final Random random;
    private final String report;
    private final Tool down;

    StepLimitContract(Version<Loop> loops, Random random) {
        this.loops = loops;
        this.random = random;
        report = "Say how far you came, in %. 最多 " + random.nextInt(1000) + " 字。";
        down = Tool.of("get_salary_" + random.nextInt(1000), "", Parameters.NONE, (arguments, context) -> {
            throw new FreyaException("the payroll service is down");
        });
    }

    /** {@code ending} is the name of the finish, or what the loop threw. */
    private record Run(ScriptedChat chat, String ending, boolean ranAway) {
        int modelCalls() {
            return chat.requests().size();
        }
    }

    @Rule(number = 1, id = "answers", says = "A model that answers within the cap ends the turn with STOP.")
    void answers() {
        int cap = someCap();
        for (int rounds : List.of(0, 1, cap - 1)) {
            Run run = run(cap, request -> repliesIn(request) < rounds ? retry(request, 1) : ScriptedChat.says("Done."));
            assertThat(List.of(run.ending(), run.chat().rounds(), run.modelCalls()))
                    .withFailMessage(
                            "cap %d, an answer after %d rounds: got %s after %d rounds and %d model calls",
                            cap, rounds, run.ending(), run.chat().rounds(), run.modelCalls())
                    .isEqualTo(List.of("STOP", rounds, rounds + 1));
        }
    }

    @Rule(number = 2, id = "ends", says = "A turn ends even if the model would retry for ever.")
    void ends() {
        for (int cap : List.of(1, someCap())) {
            Run run = run(cap, this::retryWhileOffered);
            if (run.ranAway()) {
                fail("cap %d, a tool that always fails: %s", cap, run.ending());
            }
            assertThat(run.chat().rounds())
                    .withFailMessage("cap %d: the turn ended before any tool ran: %s", cap, run.ending())
                    .isPositive();
        }
    }

    @Rule(number = 3, id = "exact-cap", says = "A cap of N allows N rounds of tools and N + 1 model calls.")
    void exactCap() {
        for (int cap : List.of(1, 20, someCap())) {
            Run run = run(cap, this::retryWhileOffered);
            assertThat(List.of(run.chat().rounds(), run.modelCalls()))
                    .withFailMessage(
                            "cap %d: %d rounds of tools ran, in %d model calls, not %d in %d",
                            cap, run.chat().rounds(), run.modelCalls(), cap, cap + 1)
                    .isEqualTo(List.of(cap, cap + 1));
        }
    }

    @Rule(number = 4, id = "closing-report", says = "The last call offers no tools and asks for a report.")
    void closingReport() {
        for (int cap : List.of(1, someCap())) {
            Run run = run(cap, this::retryWhileOffered);
            assertEnding(run, Finish.MAX_STEPS, "cap " + cap);
            Request closing = run.chat().requests().get(run.modelCalls() - 1);
            assertThat(closing.tools())
                    .withFailMessage("cap %d: the last call still offered tools, so the model wrote no report", cap)
                    .isEmpty();
            assertThat(closing.messages().get(0).content())
                    .withFailMessage("cap %d: the last call's instruction was not reportPrompt", cap)
                    .contains(report);
        }
    }

    @Rule(number = 5, id = "no-call-unanswered", says = "A call made past the cap gets a result, but does not run.")
    void noCallUnanswered() {
        for (int cap : List.of(1, someCap())) {
            Run run = run(cap, request -> retry(request, 2));
            String input = "cap " + cap + ", a model that calls tools even when none is offered";
            assertEveryCallAnswered(run, input);
            assertEnding(run, Finish.MAX_STEPS, input);
            assertThat(run.chat().rounds())
                    .withFailMessage("%s: the calls of its last reply ran", input)
                    .isLessThan(run.modelCalls());
        }
    }

    @Rule(number = 6, id = "cut-reply", says = "No call runs from a reply that hit the output limit.")
    void cutReply() {
        for (int calls : List.of(1 + random.nextInt(3), 0)) {
            Run run = run(
                    someCap(),
                    request -> repliesIn(request) == 0
                            ? new Reply(retry(request, calls).message(), FinishReason.LENGTH, null)
                            : ScriptedChat.says("Done."));
            String input = "a reply with " + calls + " call(s) was cut off by the output limit";
            assertThat(run.chat().rounds())
                    .withFailMessage("%s, and they ran", input)
                    .isZero();
            assertEveryCallAnswered(run, input);
            assertEnding(run, Finish.LENGTH, input);
        }
    }

    @Rule(number = 7, id = "any-turn", says = "Each turn of one loop gets every step right, however it goes and ends.")
    void anyTurn() {
        record Turns(int cap, List<Script> scripts) {}
        Property.forAll(
                random,
                100,
                choices -> {
                    int length = choices.oneIn(6) ? 0 : choices.between(1, 8);
                    int cap = choices.oneIn(8) ? Integer.MAX_VALUE : length;
                    return new Turns(cap, choices.list(1, 4, () -> Script.generate(choices, down.name(), length)));
                },
                turns -> {
                    Loop loop = loops.create(turns.cap(), report);
                    loops.create(turns.cap() / 2 + 3, "The prompt of another loop.");
                    String before = "";
                    for (Script script : turns.scripts()) {
                        new CheckedConversation(before, turns.cap(), report, script).check(loop);
                        before += "An earlier turn of this loop: " + script + ".\n";
                    }
                });
        int large = 1_025 + random.nextInt(100);
        var script = Script.plain(down.name(), large);
        new CheckedConversation("", large, report, script).check(loops.create(large, report));
    }

    @Rule(
            number = 8,
            id = "shared-loop",
            says = "Turns that overlap count their own steps, and none waits for another.")
    void sharedLoop() {
        int cap = someCap();
        Loop loop = loops.create(cap, report);
        var racers = new ArrayList<Racer>();
        var failures = new ConcurrentLinkedQueue<AssertionError>();
        boolean overlap = true;
        for (int pausedAt : List.of(1, cap - 1, cap, 0)) {
            var script = Script.plain(down.name(), cap + 1);
            var turn = new CheckedConversation("Four turns of one loop overlap. One has ", cap, report, script);
            Racer racer = Racer.pausing(pause -> {
                try {
                    turn.pausingAt(pausedAt, pause).check(loop);
                } catch (AssertionError failed) {
                    failures.add(failed);
                }
            });
            racers.add(racer);
            // Asked several times, because on a busy machine a free thread can look blocked for a moment.
            overlap = overlap && IntStream.range(0, 3).anyMatch(attempt -> racer.getsThrough());
        }
        if (!overlap) {
            racers.forEach(Racer::resume);
        }
        racers.forEach(Racer::finish); // One by one, so that the order of the steps is always the same.
        if (!failures.isEmpty()) {
            throw failures.remove();
        }
        assertThat(overlap)
                .withFailMessage("while one turn waited for its model, another turn of the same loop could not go on")
                .isTrue();
    }

    private static void assertEnding(Run run, Finish expected, String input) {
        assertThat(run.ending())
                .withFailMessage("%s: expected %s, but got: %s", input, expected, run.ending())
                .isEqualTo(expected.name());
    }

    private static void assertEveryCallAnswered(Run run, String input) {
        int calls = run.chat().transcript().stream()
                .mapToInt(message -> message instanceof AssistantMessage reply
                        ? reply.toolCalls().size()
                        : 0)
                .sum();
        long results = run.chat().transcript().stream()
                .filter(ToolMessage.class::isInstance)
                .count();
        assertThat(results)
                .withFailMessage(
                        "%s: %d calls have %d results, so the next request would get a 400", input, calls, results)
                .isEqualTo(calls);
    }

    private Run run(int cap, Function<Request, Reply> model) {
        ScriptedChat chat = new ScriptedChat("Check user 101", List.of(down));
        Loop loop = loops.create(cap, report);
        try {
            return new Run(chat, String.valueOf(chat.run(loop, cap + 10, model)), false);
        } catch (ScriptedChat.TooManyCalls e) {
            return new Run(chat, String.valueOf(e.getMessage()), true);
        } catch (RuntimeException e) {
            return new Run(chat, e.toString(), false);
        }
    }

    private Reply retryWhileOffered(Request request) {
        return request.tools().isEmpty() ? ScriptedChat.says("The service is down.") : retry(request, 2);
    }

    private Reply retry(Request request, int calls) {
        return ScriptedChat.calls(
                "",
                IntStream.range(0, calls)
                        .mapToObj(i -> new ToolCall("call_" + repliesIn(request) + "_" + i, down.name(), "{}"))
                        .toArray(ToolCall[]::new));
    }

    private static long repliesIn(Request request) {
        return request.messages().stream()
                .filter(AssistantMessage.class::isInstance)
                .count();
    }

    private int someCap() {
        return 3 + random.nextInt(10);
    }
}
