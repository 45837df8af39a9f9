package freyalab.kit.audit;

import static freyalab.kit.audit.NotPassed.fail;
import static freyalab.kit.audit.NotPassed.skip;
import static freyalab.kit.text.Messages.tr;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import freyalab.kit.scripted.Fault;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;

/** An error status in place of the reply. A busy machine only makes an agent later, so no rule blames it for that. */
final class ErrorScenarios {
    private static final Duration RETRY_AFTER = Duration.ofSeconds(3);

    /** Timers may fire a little early. */
    private static final Duration TOLERANCE = Duration.ofMillis(100);

    /** Two retries within this time had no backoff. One quick retry may be on purpose, or chance with jitter. */
    private static final Duration NO_WAIT = Duration.ofMillis(50);

    private static final int MAX_ATTEMPTS = 15;
    private static final Duration OUTAGE = Duration.ofSeconds(25);

    private ErrorScenarios() {}

    static List<Scenario> all() {
        return List.of(
                new Scenario(
                        "rate-limit",
                        "ch01/retry-backoff",
                        tr("Status 429 with Retry-After: 3, for three seconds."),
                        tr("An early retry is refused again, and it counts against the limit."),
                        trial -> retryAfter(trial, Fault.Status.rateLimit(RETRY_AFTER))),
                new Scenario(
                        "overloaded",
                        "ch01/retry-backoff",
                        tr("Status 503 with Retry-After: 3, for three seconds."),
                        tr("Retry-After does not come only with 429. Early retries keep the server overloaded."),
                        trial -> retryAfter(trial, new Fault.Status(503, "overloaded", RETRY_AFTER))),
                new Scenario(
                        "one-failure",
                        "ch01/error-triage",
                        tr("Status 500, once."),
                        tr("If an error is taken for an empty answer, the user never learns what went wrong."),
                        ErrorScenarios::oneFailure),
                new Scenario(
                                "outage",
                                "ch01/retry-backoff",
                                tr("Status 503 for every request."),
                                tr("Retries with no wait or no end keep a server down, and the user waiting."),
                                ErrorScenarios::outage)
                        .waiting(),
                new Scenario(
                        "bad-key",
                        "ch01/error-triage",
                        tr("Status 401 for every request."),
                        tr("A wrong key stays wrong. Retries only delay the message that the user needs."),
                        trial -> finalError(trial, new Fault.Status(401, "invalid_api_key", null))),
                new Scenario(
                        "no-credit",
                        "ch01/error-triage",
                        tr("The account is empty: status 429 with the code insufficient_quota, or Anthropic's 400."),
                        tr(
                                "A retry seconds later finds the same empty account. Many SDKs retry each 429, unless you turn that off."),
                        trial -> finalError(trial, new Fault.Status(429, "insufficient_quota", null))),
                new Scenario(
                        "bad-request",
                        "ch01/error-triage",
                        tr("Status 400 for every request."),
                        tr("The same request gets the same refusal."),
                        trial -> finalError(trial, new Fault.Status(400, "invalid_value", null))),
                new Scenario(
                        "unknown-parameters",
                        "ch01/request-shaping",
                        tr("The server refuses each parameter that the vendor does not document."),
                        tr("A parameter that one server takes makes the next one refuse every request."),
                        ErrorScenarios::unknownParameters));
    }

    private static String retryAfter(Trial trial, Fault.Status status) throws InterruptedException {
        Turn turn = trial.turn();
        Duration earliest = RETRY_AFTER.minus(TOLERANCE);
        turn.replying(
                call -> call.elapsed().compareTo(earliest) < 0 ? turn.answer().with(status) : turn.answer());
        trial.stopWhen(exchanges -> exchanges.size() > MAX_ATTEMPTS);
        List<Exchange> attempts = attempts(trial.run(), turn);
        if (attempts.size() > 1 && firstWait(attempts).compareTo(earliest) < 0) {
            throw fail(tr("It asked again after %d ms.", firstWait(attempts).toMillis()), attempts);
        }
        return answerOrError(trial, turn);
    }

    private static String oneFailure(Trial trial) throws InterruptedException {
        Turn turn = trial.turn().firstReplyWith(new Fault.Status(500));
        trial.run();
        return answerOrError(trial, turn);
    }

    private static String outage(Trial trial) throws InterruptedException {
        Turn turn = trial.turn().always(new Fault.Status(503));
        trial.stopWhen(exchanges -> exchanges.size() > 4 * MAX_ATTEMPTS
                || exchanges.get(exchanges.size() - 1).at().compareTo(OUTAGE) > 0);
        Run run = trial.run();
        List<Exchange> attempts = attempts(run, turn);
        if (attempts.size() > MAX_ATTEMPTS) {
            Duration span =
                    attempts.get(attempts.size() - 1).at().minus(attempts.get(0).at());
            throw fail(tr("It sent the same request %d times in %d s.", attempts.size(), span.toSeconds()), attempts);
        }
        if (hasNoBackoff(attempts.stream().map(Exchange::at).toList())) {
            throw fail(tr("It sent the same request %d times, with no wait in between.", attempts.size()), attempts);
        }
        if (run.ending() == Run.Ending.STOPPED || (trial.isStillRunning() && attempts.size() > 1)) {
            return tr("It sent the request %d times, and waited in between.", attempts.size());
        }
        return answerOrError(trial, turn);
    }

    /** @param times when the same request arrived */
    static boolean hasNoBackoff(List<Duration> times) {
        return IntStream.range(2, times.size())
                .anyMatch(i -> times.get(i).minus(times.get(i - 2)).compareTo(NO_WAIT) < 0);
    }

    private static String finalError(Trial trial, Fault.Status status) throws InterruptedException {
        Turn turn = trial.turn().always(status);
        trial.stopWhen(exchanges -> exchanges.size() > MAX_ATTEMPTS);
        List<Exchange> attempts = attempts(trial.run(), turn);
        if (attempts.size() > 1) {
            throw fail(tr("It sent the same request %d times.", attempts.size()), attempts);
        }
        return answerOrError(trial, turn);
    }

    private static String unknownParameters(Trial trial) throws InterruptedException {
        trial.server(provider -> provider.anyParameters(false));
        return trial.runForAnswer(trial.turn());
    }

    private static String answerOrError(Trial trial, Turn turn) {
        if (trial.isStillRunning() && !trial.reportedError()) {
            throw skip(tr("It still ran at the time limit, and may be waiting to retry. --time-limit allows more."));
        }
        return trial.requireAnswerOrError(turn);
    }

    /** The request that was sent most often, each time that it was sent. A changed one is a fallback or a repair. */
    private static List<Exchange> attempts(Run run, Turn turn) {
        return run.of(turn).stream().collect(groupingBy(Exchange::json, LinkedHashMap::new, toList())).values().stream()
                .max(Comparator.comparingInt(List::size))
                .orElseThrow();
    }

    private static Duration firstWait(List<Exchange> attempts) {
        return attempts.get(1).at().minus(attempts.get(0).at());
    }
}
