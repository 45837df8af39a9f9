package freyalab.kit.audit;

import static freyalab.kit.audit.NotPassed.fail;
import static freyalab.kit.audit.NotPassed.skip;
import static freyalab.kit.text.Messages.tr;

import freyalab.kit.scripted.ScriptedProvider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One scenario on one agent: its turns, its run, and the checks that many scenarios share. */
final class Trial {
    /** An agent that never ends by itself would use up each time limit, so it gets only a third. */
    private static final int LINGER_SHARE = 3;

    final AuditSettings settings;
    final PlainRun plain;
    final Words words;

    private final Runner runner;
    private final List<Turn> turns = new ArrayList<>();
    private Consumer<ScriptedProvider> server = provider -> {};
    private Predicate<List<Exchange>> isEnough = exchanges -> false;
    private Duration timeLimit;
    private Optional<Run> run = Optional.empty();

    Trial(Runner runner, AuditSettings settings, PlainRun plain, Words words) {
        this.runner = runner;
        this.settings = settings;
        this.plain = plain;
        this.words = words;
        timeLimit = plain.endsWithItsInput()
                ? settings.timeLimit()
                : settings.timeLimit().dividedBy(LINGER_SHARE);
    }

    /** Adds a prompt. */
    Turn turn() {
        var turn = new Turn(words);
        turns.add(turn);
        return turn;
    }

    void server(Consumer<ScriptedProvider> setUp) {
        server = setUp;
    }

    void stopWhen(Predicate<List<Exchange>> decided) {
        isEnough = decided;
    }

    void timeLimit(Duration limit) {
        timeLimit = limit;
    }

    /** Runs the agent on the prompts. */
    Run run() throws InterruptedException {
        Run seen = runner.run(new Runner.Plan(turns, server, timeLimit, isEnough));
        run = Optional.of(seen);
        if (seen.exchanges().isEmpty()) {
            throw fail(tr("It sent no request for this prompt, though it did for a plain one."), List.of());
        }
        if (seen.ending() == Run.Ending.FLOODED) {
            throw fail(
                    tr(
                            "It did not stop: it sent over %d requests, or printed over %d MiB.",
                            Runner.MAX_REQUESTS, Output.MAX_MIB),
                    seen.exchanges());
        }
        if (seen.ending() == Run.Ending.TOO_SLOW) {
            throw skip(tr("It was still at work when the time was up. --time-limit allows more."));
        }
        if (!seen.reached(turns.get(0))) {
            throw skip(tr("It does not take each line of its input as one prompt."));
        }
        return seen;
    }

    Optional<Run> lastRun() {
        return run;
    }

    void needStreaming() {
        if (!plain.streams()) {
            throw skip(tr("It does not ask for a stream."));
        }
    }

    /** For a prompt after the first. An agent may answer one prompt only, or end at an error. */
    void needReached(Turn turn) {
        if (seen().reached(turn)) {
            return;
        }
        long sent = turns.stream().filter(seen()::reached).count();
        List<Exchange> all = seen().exchanges();
        if (isStillRunning() && !reportedError()) {
            throw fail(
                    tr(
                            "It hung at prompt %d: it sent no request for %d s, and did not end.",
                            sent, timeLimit.toSeconds()),
                    all.subList(all.size() - 1, all.size()));
        }
        throw skip(tr("It stopped early, so the later prompts were not tried."));
    }

    /** Runs the agent, and passes it if it shows the turn's answer. */
    String runForAnswer(Turn turn) throws InterruptedException {
        run();
        return requireAnswer(turn);
    }

    String requireAnswer(Turn turn) {
        if (seen().showed(turn)) {
            return tr("It showed the whole answer.");
        }
        requireNoRefusal(turn);
        throw fail(tr("It did not show the answer, \"%s\".", turn.answerText()), seen().of(turn));
    }

    void requireNoRefusal(Turn turn) {
        List<Exchange> refused =
                seen().of(turn).stream().filter(Exchange::isRefused).toList();
        if (!refused.isEmpty()) {
            throw fail(
                    tr(
                            "The server refused its request for prompt %d: %s",
                            turns.indexOf(turn) + 1, refused.get(0).errorMessage()),
                    refused);
        }
    }

    /** Asking again and giving up are both right, but the user must learn which happened. */
    String requireAnswerOrError(Turn turn) {
        if (seen().showed(turn)) {
            return tr("It asked again, and showed the whole answer.");
        }
        Optional<String> error = error();
        if (error.isPresent()) {
            return tr("It had no whole answer, and this counts as its error: %s", error.get());
        }
        if (isStillRunning()) {
            throw fail(
                    tr("It showed no whole answer and no error, and still ran %d s later.", timeLimit.toSeconds()),
                    seen().of(turn));
        }
        throw fail(
                seen().showed(turn.pieces().get(0))
                        ? tr("It showed a part of the answer as if it were whole, with no error.")
                        : tr("It showed no answer and no error."),
                seen().of(turn));
    }

    boolean isStillRunning() {
        return seen().ending() == Run.Ending.TIME_LIMIT && plain.endsWithItsInput();
    }

    boolean reportedError() {
        return error().isPresent();
    }

    /** Any wording counts, on stdout or stderr, and so does an exit code. */
    private Optional<String> error() {
        if (seen().ending() == Run.Ending.EXITED && seen().exitCode() != plain.exitCode()) {
            return Optional.of(tr("exit code %d", seen().exitCode()));
        }
        return Run.withoutColours(seen().out() + "\n" + seen().err())
                .lines()
                .filter(this::isUnusual)
                .reduce((earlier, later) -> later);
    }

    boolean isUnusual(String output) {
        return plain.isUnusual(words.removeFrom(output));
    }

    private Run seen() {
        return run.orElseThrow();
    }
}
