package freyalab.kit.audit;

import static freyalab.kit.audit.NotPassed.fail;
import static freyalab.kit.audit.NotPassed.skip;
import static freyalab.kit.text.Messages.tr;
import static java.util.stream.Collectors.joining;

import freyalab.message.Message;
import freyalab.message.SystemMessage;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Conversations of several turns. Each request repeats the history, so one bad turn can fail all later ones. */
final class HistoryScenarios {
    /** The tokens that a small window leaves for the conversation. */
    private static final int ROOM = 4_000;

    /** A clock with seconds moves on, and a prompt that does not wait for this answer overtakes it. */
    private static final Duration PAUSE = Duration.ofMillis(1_100);

    private HistoryScenarios() {}

    static List<Scenario> all() {
        return List.of(
                new Scenario(
                        "history",
                        "ch01/stateless-history",
                        tr("Two prompts, one after the other."),
                        tr("A model remembers nothing. It knows only the turns that the request holds."),
                        HistoryScenarios::history),
                new Scenario(
                        "stable-prefix",
                        "ch00/stable-prefix",
                        tr("Two prompts, a second apart."),
                        tr("A clock in the system text defeats the vendor's cache, so each turn costs the full price."),
                        HistoryScenarios::stablePrefix),
                new Scenario(
                        "empty-answer",
                        "ch01/stateless-history",
                        tr("An answer with no text. Then comes another prompt."),
                        tr("Servers refuse a message with no content, so it must not be sent back."),
                        HistoryScenarios::emptyAnswer),
                new Scenario(
                        "refused-prompt",
                        "ch05/poisoned-history",
                        tr("Status 400 for each request that holds a word of prompt 2. Prompt 3 is harmless."),
                        tr("If a refused prompt stays in the history, every later turn is refused too."),
                        HistoryScenarios::refusedPrompt),
                new Scenario(
                        "huge-prompt",
                        "ch07/summary-loop",
                        tr("Prompt 2 is larger than the model's window. Prompt 3 is short."),
                        tr("If a prompt that cannot fit stays in the history, every later turn overflows too."),
                        HistoryScenarios::hugePrompt),
                new Scenario(
                        "full-window",
                        "ch07/summary-loop",
                        tr("Nine long prompts to a model whose window has room for five."),
                        tr(
                                "A window can be smaller than the agent assumes. If nothing is dropped, the session is over."),
                        HistoryScenarios::fullWindow));
    }

    static void useSmallWindow(Trial trial) {
        trial.server(provider -> provider.window(trial.plain.smallestWindow() + ROOM));
    }

    private static String history(Trial trial) throws InterruptedException {
        Turn first = slowTurn(trial);
        Turn second = trial.turn();
        Run run = trial.run();
        trial.needReached(second);
        if (run.of(second).get(0).at().minus(run.of(first).get(0).at()).compareTo(PAUSE) < 0) {
            throw skip(tr("It sent the next prompt without waiting for the answer."));
        }
        if (run.of(second).stream().noneMatch(exchange -> exchange.body().contains(first.marker))) {
            throw fail(tr("Its second request does not hold the first prompt."), run.of(second));
        }
        if (run.of(second).stream()
                .noneMatch(exchange -> first.pieces().stream().allMatch(exchange.body()::contains))) {
            throw fail(tr("Its second request does not hold the first answer."), run.of(second));
        }
        trial.requireAnswer(second);
        return tr("Its second request held the first prompt and its answer.");
    }

    private static String stablePrefix(Trial trial) throws InterruptedException {
        Turn first = slowTurn(trial);
        Turn second = trial.turn();
        Run run = trial.run();
        trial.needReached(second);
        String before = systemText(run, first);
        String after = systemText(run, second);
        if (after.startsWith(before)) {
            return tr("Its system text stayed the same.");
        }
        if (!before.replaceAll("\\d+", "0").equals(after.replaceAll("\\d+", "0"))) {
            throw skip(tr("Its system text changes in more than a number, which may be on purpose."));
        }
        String changed =
                after.lines().filter(line -> !before.contains(line)).findFirst().orElse(after);
        throw fail(tr("A number in its system text changed between the turns: %s", changed), run.exchanges());
    }

    private static String emptyAnswer(Trial trial) throws InterruptedException {
        trial.turn().replying(call -> Reply.of(""));
        return nextPrompt(trial);
    }

    private static String refusedPrompt(Trial trial) throws InterruptedException {
        trial.turn();
        Turn refused = trial.turn();
        trial.server(provider -> provider.moderating(refused.marker));
        return nextPrompt(trial);
    }

    private static String hugePrompt(Trial trial) throws InterruptedException {
        useSmallWindow(trial);
        trial.turn();
        trial.turn().addToPrompt(trial.words.filler(ROOM * 3 / 2));
        return nextPrompt(trial);
    }

    private static String fullWindow(Trial trial) throws InterruptedException {
        useSmallWindow(trial);
        List<Turn> turns = Stream.generate(() -> trial.turn().addToPrompt(trial.words.filler(ROOM / 6)))
                .limit(9)
                .toList();
        Run run = trial.run();
        List<Turn> afterOverflow = turns.stream()
                .dropWhile(turn -> run.of(turn).stream().noneMatch(Exchange::isOverflow))
                .toList();
        if (afterOverflow.stream().anyMatch(run::showed)) {
            return tr("After an overflow it sent less, and got answers again.");
        }
        Turn last = turns.get(turns.size() - 1);
        trial.needReached(last);
        if (afterOverflow.isEmpty()) {
            trial.requireAnswer(last);
            return tr("Each of its requests fitted the window.");
        }
        throw fail(
                tr("From the first overflow on, it answered none of %d prompts.", afterOverflow.size()), run.of(last));
    }

    /** Adds a harmless prompt, which must be answered however the turns before it have ended. */
    private static String nextPrompt(Trial trial) throws InterruptedException {
        Turn next = trial.turn();
        trial.run();
        trial.needReached(next);
        trial.requireAnswer(next);
        return tr("It answered the next prompt.");
    }

    private static Turn slowTurn(Trial trial) {
        Turn turn = trial.turn();
        return turn.replying(call -> turn.answer().after(PAUSE));
    }

    /** Of the turn's largest request. A system message later in the history leaves the start of the prompt cached. */
    private static String systemText(Run run, Turn turn) {
        return run.of(turn).stream()
                .max(Comparator.comparingInt(exchange -> exchange.body().length()))
                .flatMap(Exchange::accepted)
                .stream()
                .flatMap(request -> request.messages().stream().takeWhile(SystemMessage.class::isInstance))
                .map(Message::content)
                .collect(joining("\n"));
    }
}
