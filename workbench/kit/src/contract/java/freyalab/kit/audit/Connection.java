package freyalab.kit.audit;

import static freyalab.kit.text.Messages.tr;

import freyalab.config.Endpoint.Protocol;
import freyalab.kit.scripted.Fault;
import freyalab.kit.text.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Asks the agent one question with no fault. If that does not work, no scenario could be judged. */
final class Connection {
    /** An agent that has just started reads late, and must still get each event by itself. */
    private static final Duration GAP = Duration.ofMillis(100);

    private static final Duration GAP_ON_A_BUSY_MACHINE = Duration.ofMillis(600);

    private static final int MAX_REQUESTS = 20;

    private Connection() {}

    /** @throws NotConnectedException with the cause */
    static PlainRun check(Runner runner, AuditSettings settings) throws InterruptedException {
        var words = new Words(settings.seed());
        Turn turn = new Turn(words);
        var plan =
                new Runner.Plan(List.of(turn), provider -> {}, settings.timeLimit(), all -> all.size() > MAX_REQUESTS);
        turn.always(new Fault.Drip(GAP));
        Run run = runner.run(plan);
        if (run.reached(turn) && !run.showed(turn) && run.ending() == Run.Ending.EXITED) {
            turn.always(new Fault.Drip(GAP_ON_A_BUSY_MACHINE));
            run = runner.run(plan);
        }
        Optional<String> problem = problem(run, turn, settings);
        if (problem.isPresent()) {
            throw new NotConnectedException(problem.get(), run);
        }
        var plain = new PlainRun(run, turn, words);
        AuditSettings.Tool tool = settings.tool();
        if (tool != null && !plain.tools().contains(tool.name())) {
            throw new UsageException(
                    plain.tools().isEmpty()
                            ? tr("the agent offers the model no tool, so it cannot call %s", tool.name())
                            : tr(
                                    "the agent offers the model no tool named %s. It offers: %s",
                                    tool.name(), String.join(", ", plain.tools())));
        }
        return plain;
    }

    private static Optional<String> problem(Run run, Turn turn, AuditSettings settings) {
        if (run.exchanges().isEmpty()) {
            return Optional.of(tr("the agent sent no request to the audit's server."));
        }
        String chatPath =
                settings.protocol().equals(Protocol.ANTHROPIC) ? Exchange.ANTHROPIC_PATH : Exchange.OPENAI_PATH;
        if (run.exchanges().stream().noneMatch(exchange -> exchange.path().equals(chatPath))) {
            return Optional.of(wrongPath(run.exchanges().get(0).path(), chatPath));
        }
        if (!run.reached(turn)) {
            return Optional.of(tr("the agent sent a request, but the prompt was not in it."));
        }
        if (run.of(turn).stream().allMatch(Exchange::isRefused)) {
            return Optional.of(tr(
                    "the server refused the agent's plain request, as a vendor would: %s",
                    run.of(turn).get(0).errorMessage()));
        }
        if (!run.showed(turn)) {
            return Optional.of(tr("the agent did not print the plain answer, \"%s\".", turn.answerText()));
        }
        if (run.exchanges().size() > MAX_REQUESTS || run.ending() == Run.Ending.FLOODED) {
            return Optional.of(tr("the agent answered, but then it went on and on. Let it end when its input ends."));
        }
        return Optional.empty();
    }

    private static String wrongPath(String path, String chatPath) {
        return path.endsWith("/responses")
                ? tr("the agent uses OpenAI's Responses API. Switch it to Chat Completions for the audit.")
                : tr(
                        "the agent called %s, and the audit expects %s. Check its base URL and the protocol (--type).",
                        path, chatPath);
    }
}
