package freyalab.ch02.steplimit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import freyalab.agent.Finish;
import freyalab.agent.Loop;
import freyalab.ch02.sample.ScriptedChat;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.support.FreyaException;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

@Contract
record StepLimitContract(Version<Loop> loops, Random random) {
    private static final String REPORT = "Say how far you came.";
    private static final Tool DOWN = Tool.of("get_salary", "", Parameters.NONE, (arguments, context) -> {
        throw new FreyaException("the payroll service is down");
    });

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
            Run run = run(cap, StepLimitContract::retryWhileOffered);
            if (run.ranAway()) {
                fail("cap %d, a tool that always fails: %s", cap, run.ending());
            }
        }
    }

    @Rule(number = 3, id = "exact-cap", says = "A cap of N allows N rounds of tools and N + 1 model calls.")
    void exactCap() {
        for (int cap : List.of(1, 20, someCap())) {
            Run run = run(cap, StepLimitContract::retryWhileOffered);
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
            Run run = run(cap, StepLimitContract::retryWhileOffered);
            assertEnding(run, Finish.MAX_STEPS, "cap " + cap);
            Request closing = run.chat().requests().get(run.modelCalls() - 1);
            assertThat(closing.tools())
                    .withFailMessage("cap %d: the last call still offered tools, so the model wrote no report", cap)
                    .isEmpty();
            assertThat(closing.messages().get(0).content())
                    .withFailMessage("cap %d: the last call's instruction was not reportPrompt", cap)
                    .contains(REPORT);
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

    @Rule(number = 6, id = "cut-reply", says = "No call runs from a reply that hit the output limit.", stretch = true)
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
        ScriptedChat chat = new ScriptedChat("Check user 101", List.of(DOWN));
        Loop loop = loops.create(cap, REPORT);
        try {
            return new Run(chat, String.valueOf(chat.run(loop, cap + 10, model)), false);
        } catch (ScriptedChat.TooManyCalls e) {
            return new Run(chat, String.valueOf(e.getMessage()), true);
        } catch (RuntimeException e) {
            return new Run(chat, e.toString(), false);
        }
    }

    private static Reply retryWhileOffered(Request request) {
        return request.tools().isEmpty() ? ScriptedChat.says("The service is down.") : retry(request, 2);
    }

    private static Reply retry(Request request, int calls) {
        return ScriptedChat.calls(
                "",
                IntStream.range(0, calls)
                        .mapToObj(i -> new ToolCall("call_" + repliesIn(request) + "_" + i, DOWN.name(), "{}"))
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
