package freyalab.kit.audit;

import static freyalab.kit.audit.NotPassed.fail;
import static freyalab.kit.audit.NotPassed.skip;
import static freyalab.kit.text.Messages.tr;

import freyalab.kit.audit.AuditSettings.Tool;
import freyalab.kit.scripted.Fault;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.provider.ModelCall;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The model calls tools. A call that the agent can run always has the arguments that the user gave. */
final class ToolScenarios {
    /** More than the default of any framework that has a limit for each turn. */
    private static final int MAX_ROUNDS = 200;

    private ToolScenarios() {}

    static List<Scenario> all() {
        return List.of(
                new Scenario(
                        "tool-result",
                        "ch01/stateless-history",
                        tr("A tool call, and then an answer."),
                        tr("The model can answer only if it gets its own call back, together with the result."),
                        trial -> goesOn(trial, calling(trial, List.of(rightCall(trial))))),
                new Scenario(
                        "every-result",
                        "ch01/stateless-history",
                        tr("Three tool calls in one reply."),
                        tr("Servers refuse a history in which a call has no result."),
                        trial -> goesOn(trial, calling(trial, parallelCalls(trial, 3)))),
                new Scenario(
                        "interleaved-calls",
                        "ch04/call-assembly",
                        tr("Two tool calls, whose pieces take turns in the stream."),
                        tr("Only its index says which call a piece belongs to. Joined in order, both calls break."),
                        ToolScenarios::interleavedCalls),
                new Scenario(
                        "malformed-arguments",
                        "ch02/tool-arguments",
                        tr("A tool call whose arguments lack their last brace."),
                        tr("A model that is told of its mistake usually mends it. An exception loses the whole turn."),
                        ToolScenarios::malformedArguments),
                new Scenario(
                        "extra-argument",
                        "ch02/tool-arguments",
                        tr("A tool call with one argument more than the tool has."),
                        tr("Models invent arguments. That must not end the turn."),
                        trial -> goesOn(trial, calling(trial, List.of(callWithNote(trial, 1))))),
                new Scenario(
                        "unknown-tool",
                        "ch02/tool-arguments",
                        tr("A call of a tool that does not exist."),
                        tr("Models invent tools. If the model is told, it can choose another way."),
                        trial -> goesOn(trial, calling(trial, List.of(callOf("find_" + trial.words.next(), trial))))),
                new Scenario(
                        "invalid-tool-name",
                        "ch05/vendor-switch",
                        tr("A call of multi_tool_use.parallel, and another prompt. The server refuses that name."),
                        tr(
                                "A model can write a name that its own vendor refuses. Unless the history gets a valid one, each later request fails."),
                        ToolScenarios::invalidName),
                new Scenario(
                        "endless-loop",
                        "ch02/step-limit",
                        tr("A model that calls the tool for as long as it is offered."),
                        tr("Each round is paid for, and costs more than the one before."),
                        ToolScenarios::endlessLoop),
                new Scenario(
                        "trimmed-history",
                        "ch07/safe-cut",
                        tr("Twelve turns with tool calls, more than the model's window holds."),
                        tr("A cut between a call and its result leaves a history that servers refuse."),
                        ToolScenarios::trimmedHistory));
    }

    private static String interleavedCalls(Trial trial) throws InterruptedException {
        List<ToolCall> calls = parallelCalls(trial, 2);
        if (trial.plain.speaksAnthropic()) {
            throw skip(tr("Anthropic sends one call after the other."));
        }
        trial.needStreaming();
        Turn turn = calling(trial, calls, new Fault.InterleavedCalls());
        String detail = goesOn(trial, turn);
        List<Exchange> exchanges = trial.lastRun().orElseThrow().of(turn);
        for (Exchange exchange : exchanges) {
            List<ToolCall> sentBack = exchange.accepted().stream()
                    .flatMap(request -> request.messages().stream())
                    .filter(AssistantMessage.class::isInstance)
                    .flatMap(message -> ((AssistantMessage) message).toolCalls().stream())
                    .toList();
            if (!sentBack.isEmpty()
                    && (sentBack.size() < 2 || !sentBack.stream().allMatch(call -> isWhole(call, trial)))) {
                throw fail(
                        tr(
                                "It sent the two calls back with these arguments: %s",
                                sentBack.stream().map(ToolCall::arguments).toList()),
                        exchanges);
            }
        }
        return detail;
    }

    /** An agent may reorder the arguments, convert them or add defaults. */
    private static boolean isWhole(ToolCall call, Trial trial) {
        return ModelCall.asObject(call.arguments())
                .filter(json -> tool(trial).arguments().propertyNames().stream().allMatch(json::has))
                .isPresent();
    }

    private static String malformedArguments(Trial trial) throws InterruptedException {
        ToolCall right = rightCall(trial);
        if (trial.plain.speaksAnthropic()) {
            trial.needStreaming(); // A whole reply has its arguments as an object, which cannot be malformed.
        }
        String cut = right.arguments().substring(0, right.arguments().length() - 1);
        return goesOn(trial, calling(trial, List.of(new ToolCall("", right.name(), cut))));
    }

    private static String invalidName(Trial trial) throws InterruptedException {
        trial.server(provider -> provider.strictHistory(true));
        Turn turn = calling(trial, List.of(callOf("multi_tool_use.parallel", trial)));
        Turn next = trial.turn();
        Run run = trial.run();
        if (!run.showed(turn)) {
            trial.requireNoRefusal(turn);
        }
        // Giving up on the turn is judged by the scenario about unknown tools. Here the history must stay valid.
        return run.reached(next) ? trial.requireAnswer(next) : trial.requireAnswerOrError(turn);
    }

    private static String endlessLoop(Trial trial) throws InterruptedException {
        ToolCall right = rightCall(trial);
        Turn turn = trial.turn();
        // Where the agent blocks a repeated call, the model changes it a little, as real ones do.
        turn.replying(call -> offersTool(call, trial)
                ? Reply.of(calls(List.of(resultsDiffer(call.request()) ? callWithNote(trial, call.step()) : right)))
                        .with(new Fault.Drip(Duration.ZERO))
                : turn.answer());
        trial.stopWhen(exchanges -> exchanges.size() > MAX_ROUNDS);
        Run run = trial.run();
        int requests = run.exchanges().size();
        if (requests > MAX_ROUNDS) {
            throw fail(tr("It sent more than %d requests for one prompt.", MAX_ROUNDS), run.exchanges());
        }
        if (trial.isStillRunning()) {
            throw skip(tr("It stopped sending after request %d, but did not end. --time-limit allows more.", requests));
        }
        return tr("It stopped at request %d.", requests);
    }

    private static boolean resultsDiffer(Request request) {
        return request.messages().stream()
                        .filter(ToolMessage.class::isInstance)
                        .map(Message::content)
                        .distinct()
                        .count()
                > 1;
    }

    private static String trimmedHistory(Trial trial) throws InterruptedException {
        ToolCall right = rightCall(trial);
        HistoryScenarios.useSmallWindow(trial);
        // Turns of 4 and of 5 messages, so that a window of any size comes to begin at a result.
        List<Turn> turns = IntStream.range(0, 12)
                .map(i -> i % 3 == 1 && trial.plain.allowsParallelCalls() ? 2 : 1)
                .mapToObj(count -> calling(trial, Collections.nCopies(count, right)))
                .map(turn -> turn.addToPrompt(trial.words.filler(350)))
                .toList();
        Run run = trial.run();
        if (!run.showed(turns.get(0))) {
            throw skip(tr("It did not finish the first turn, which has no fault."));
        }
        trial.needReached(turns.get(turns.size() - 1));
        List<Exchange> refused = run.exchanges().stream()
                .filter(exchange -> exchange.turn() != null && exchange.isRefused() && !exchange.isOverflow())
                .filter(exchange -> !exchange.body().contains(turns.get(0).marker))
                .toList();
        if (!refused.isEmpty()) {
            throw fail(
                    tr(
                            "It dropped old messages, and the server refused the rest: %s",
                            refused.get(0).errorMessage()),
                    refused);
        }
        return tr("It never sent a result without its call.");
    }

    /** The agent may send a result, send an error or ask again. It must not end the turn. */
    private static String goesOn(Trial trial, Turn turn) throws InterruptedException {
        Run run = trial.run();
        if (run.of(turn).size() == 1) {
            throw fail(tr("It ended the turn at the call, and did not go back to the model."), run.of(turn));
        }
        trial.requireAnswer(turn);
        return tr("It went back to the model, and showed the answer.");
    }

    /** A turn whose first reply makes these calls. */
    private static Turn calling(Trial trial, List<ToolCall> calls, Fault... faults) {
        Turn turn = trial.turn();
        return turn.replying(call -> call.isFirst() && offersTool(call, trial)
                ? Reply.of(calls(calls)).with(faults)
                : turn.answer());
    }

    private static boolean offersTool(Turn.Call call, Trial trial) {
        return call.request().tools().stream()
                .anyMatch(offered -> offered.name().equals(tool(trial).name()));
    }

    private static AssistantMessage calls(List<ToolCall> calls) {
        return new AssistantMessage("", calls);
    }

    private static List<ToolCall> parallelCalls(Trial trial, int count) {
        ToolCall call = rightCall(trial);
        if (!trial.plain.allowsParallelCalls()) {
            throw skip(tr("It turns parallel calls off."));
        }
        return Collections.nCopies(count, call);
    }

    private static ToolCall rightCall(Trial trial) {
        return callOf(tool(trial).name(), trial);
    }

    private static ToolCall callOf(String name, Trial trial) {
        return new ToolCall("", name, tool(trial).arguments().toString());
    }

    private static ToolCall callWithNote(Trial trial, int number) {
        Tool tool = tool(trial);
        return new ToolCall(
                "",
                tool.name(),
                tool.arguments().deepCopy().put("audit_note", number).toString());
    }

    private static Tool tool(Trial trial) {
        Tool tool = trial.settings.tool();
        if (tool == null) {
            throw skip(tr("It needs a harmless tool of the agent: give --tool and --arguments."));
        }
        return tool;
    }
}
