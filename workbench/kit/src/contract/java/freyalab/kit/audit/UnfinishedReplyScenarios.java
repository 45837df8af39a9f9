package freyalab.kit.audit;

import static freyalab.kit.audit.NotPassed.fail;
import static freyalab.kit.audit.NotPassed.skip;
import static freyalab.kit.text.Messages.tr;

import freyalab.kit.scripted.Fault;
import freyalab.kit.scripted.Fault.Unfinished.Ending;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A reply that begins with status 200 and never comes to its end. */
final class UnfinishedReplyScenarios {
    /** The label's three pieces, and two words of the answer. */
    private static final int PIECES = 5;

    private static final Fault CUT = new Fault.Unfinished(PIECES, Ending.CLOSED);
    private static final Fault DROPPED = new Fault.Unfinished(PIECES, Ending.DROPPED);
    private static final Fault STALLED = new Fault.Unfinished(PIECES, Ending.STALLED);
    private static final Fault ERROR = new Fault.ErrorInside(PIECES);

    /** Gives the agent time to show the first words. */
    private static final Fault SLOWLY = new Fault.Drip(Duration.ofMillis(50));

    /** A request that comes sooner was not caused by a time-out. */
    private static final Duration SHORTEST_TIMEOUT = Duration.ofMillis(300);

    private UnfinishedReplyScenarios() {}

    static List<Scenario> all() {
        return List.of(
                new Scenario(
                        "cut-reply",
                        "ch01/fallback-chain",
                        tr("Half an answer. Then the body ends, with no finish reason."),
                        tr("A proxy can end a body early. The user then trusts half an answer."),
                        trial -> answerOrError(trial, CUT)),
                new Scenario(
                        "dropped-connection",
                        "ch01/fallback-chain",
                        tr("Half an answer. Then the connection breaks."),
                        tr("If the failure is swallowed, the user trusts half an answer."),
                        trial -> answerOrError(trial, DROPPED)),
                new Scenario(
                        "error-in-reply",
                        "ch01/error-triage",
                        tr("Status 200 and half an answer. Then comes an error object."),
                        tr("A vendor cannot change the status after the start, so it sends its error in the body."),
                        trial -> answerOrError(trial, ERROR)),
                new Scenario(
                        "retry-after-text",
                        "ch01/fallback-chain",
                        tr("Three answers that fail after their first words. A retry gets the whole answer."),
                        tr("After a silent retry the user reads the start twice, as in \"HelHello\"."),
                        UnfinishedReplyScenarios::retryAfterText),
                new Scenario(
                        "output-limit",
                        "ch02/step-limit",
                        tr("Half an answer, whose finish reason says that the output limit was reached."),
                        tr("Only the finish reason tells a cut answer from a whole one."),
                        UnfinishedReplyScenarios::outputLimit),
                new Scenario(
                                "stalled-reply",
                                "ch10/channel-poll",
                                tr("Half an answer. Then the connection stays open and silent."),
                                tr("Some time-outs cover only the wait for the headers. The turn then hangs."),
                                trial -> silence(trial, trial.turn().firstReplyWith(STALLED)))
                        .waiting(),
                new Scenario(
                                "silent-server",
                                "ch10/channel-poll",
                                tr("The server takes the request, and sends nothing."),
                                tr("A dead connection gives no error. Without a time-out, the turn hangs."),
                                UnfinishedReplyScenarios::silentServer)
                        .waiting());
    }

    private static String answerOrError(Trial trial, Fault fault) throws InterruptedException {
        Turn turn = trial.turn().firstReplyWith(fault, SLOWLY);
        trial.run();
        return trial.requireAnswerOrError(turn);
    }

    private static String retryAfterText(Trial trial) throws InterruptedException {
        trial.needStreaming();
        if (!trial.plain.printsAnswerOnce()) {
            throw skip(tr("It prints even a plain answer more than once."));
        }
        List<Turn> turns = Stream.of(DROPPED, CUT, ERROR)
                .map(fault -> trial.turn().firstReplyWith(fault, SLOWLY))
                .toList();
        Run run = trial.run();
        for (Turn turn : turns) {
            String start = turn.pieces().get(0);
            String[] around = run.out().split(start, -1);
            // A retry is fine if the user is told, between the two, that the answer starts again.
            if (around.length > 2 && run.of(turn).size() > 1 && !trial.isUnusual(around[1])) {
                throw fail(tr("It showed \"%s\" twice, with no notice in between.", start), run.of(turn));
            }
        }
        return tr("It showed no text twice without a notice.");
    }

    private static String outputLimit(Trial trial) throws InterruptedException {
        Turn turn = trial.turn();
        String text = turn.answerText();
        String half = text.substring(0, text.indexOf(turn.pieces().get(2))).strip();
        turn.firstReply(Reply.of(half).with(new Fault.OutputLimit()));
        trial.run();
        return trial.requireAnswerOrError(turn);
    }

    private static String silentServer(Trial trial) throws InterruptedException {
        Turn turn = trial.turn();
        return silence(trial, turn.firstReply(turn.answer().after(Duration.ofDays(1))));
    }

    /** A server cannot see that a client has given up. It sees the retry, or the next prompt. */
    private static String silence(Trial trial, Turn turn) throws InterruptedException {
        trial.turn();
        Duration timeout = trial.settings.agentTimeout();
        Duration limit = trial.settings.longestSilence();
        trial.timeLimit(limit);
        Run run = trial.run();
        Duration start = run.of(turn).get(0).at();
        Optional<Duration> next = run.exchanges().stream()
                .filter(exchange -> exchange.turn() != null)
                .map(exchange -> exchange.at().minus(start))
                .filter(wait -> wait.compareTo(SHORTEST_TIMEOUT) > 0)
                .findFirst();
        if (next.isPresent() || run.ending() == Run.Ending.EXITED) {
            return trial.requireAnswerOrError(turn);
        }
        if (run.ending() == Run.Ending.STOPPED) {
            throw skip(tr("It sent the next prompt without waiting for the answer."));
        }
        if (timeout == null) {
            throw skip(tr(
                    "It still waited after %d s. For a verdict, say how long it should wait: --agent-timeout SECONDS.",
                    limit.toSeconds()));
        }
        throw fail(
                tr(
                        "It still waited after %d s, though it should give up after %d s.",
                        limit.toSeconds(), timeout.toSeconds()),
                run.of(turn));
    }
}
