package freyalab.ch07.compactionrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import freyalab.compaction.Compaction;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.kit.text.Text;
import freyalab.message.Message;
import freyalab.message.UserMessage;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.session.SessionStore;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * No rule depends on timing. Each pauses a pass where it would wait for the model, and lets the other threads run until
 * they have finished or are blocked. The summary here is the names of all removed messages, so a lost one can be named.
 */
@Contract
record CompactionRaceContract(Version<Runner> runners, Random random) {
    private static final int KEEP = 12;

    @Rule(number = 1, id = "quiet-pass", says = "A pass over a quiet session is stored.")
    void quietPass() {
        Session session = session("a");
        boolean changed = run(runners.create(), session);
        assertThat(session.history().messages())
                .withFailMessage(
                        "the pass kept %s messages, but the session has %s",
                        KEEP, session.history().messages().size())
                .hasSize(KEEP);
        assertThat(changed)
                .withFailMessage("the pass was stored, but run returned false")
                .isTrue();
        assertNothingVanished(session, "with nothing else going on");
    }

    @Rule(number = 2, id = "arrivals-kept", says = "Messages that arrive during a pass are kept.")
    void arrivalsKept() {
        Session session = session("a");
        int arrivals = 1 + random.nextInt(3);
        duringPass(runners.create(), session, () -> append(session, arrivals));
        assertNothingVanished(session, arrivals + " message(s) arrived during the pass");
        assertThat(session.history().messages())
                .withFailMessage("a message arrived during the pass, and the summary was thrown away")
                .hasSize(KEEP + arrivals);
    }

    @Rule(
            number = 3,
            id = "two-passes",
            says = "After two overlapping passes, summary and history are still everything.")
    void twoPasses() {
        Runner runner = runners.create();
        Session session = session("a");
        duringPass(runner, session, () -> append(session, 2), () -> run(runner, session.share()));
        assertNothingVanished(session, "2 messages arrived and a second pass began during the first");
    }

    @Rule(number = 4, id = "one-at-a-time", says = "A second pass waits for the first, and then reads its result.")
    void oneAtATime() {
        Runner runner = runners.create();
        Session session = session("a");
        var versionsRead = new CopyOnWriteArrayList<Integer>();
        duringPass(runner, session, () -> run(runner, session.share(), history -> versionsRead.add(history.version())));
        assertThat(versionsRead)
                .withFailMessage(
                        versionsRead.isEmpty()
                                ? "the second pass never ran, though a blocked call may depend on it"
                                : "two passes summarised the same history at the same time")
                .containsExactly(1);
    }

    @Rule(number = 5, id = "chat-goes-on", says = "A message can be appended while a pass waits for the model.")
    void chatGoesOn() {
        Session session = session("a");
        assertThat(finishesDuringPass(runners.create(), session, () -> append(session, 1)))
                .withFailMessage("an append had to wait until the model had written the summary")
                .isTrue();
    }

    @Rule(number = 6, id = "sessions-apart", says = "A pass on one session does not hold up a pass on another.")
    void sessionsApart() {
        Runner runner = runners.create();
        Session other = session("b");
        assertThat(finishesDuringPass(runner, session("a"), () -> run(runner, other)))
                .withFailMessage("the pass on session b had to wait for the summary of session a")
                .isTrue();
    }

    @Rule(number = 7, id = "failed-pass", says = "A pass that throws changes nothing, and the next one can run.")
    void failedPass() {
        Runner runner = runners.create();
        Session session = session("a");
        Throwable thrown = catchThrowable(() -> run(runner, session, history -> {
            throw new CancelledException();
        }));
        assertThat(thrown)
                .withFailMessage("the pass threw a CancelledException, but its caller got %s", thrown)
                .isInstanceOf(CancelledException.class);
        assertThat(Racer.running(() -> run(runner, session)).getsThrough()
                        && session.history().version() == 1)
                .withFailMessage("after a pass threw, the next one could not run")
                .isTrue();
    }

    @Rule(number = 8, id = "cancelled-wait", says = "A cancelled turn does not wait for another pass.", stretch = true)
    void cancelledWait() {
        Runner runner = runners.create();
        Session session = session("a");
        var cancelled = new Cancellation();
        cancelled.cancel();
        var gaveUp = new AtomicBoolean();
        boolean atOnce = finishesDuringPass(runner, session, () -> {
            Throwable thrown = catchThrowable(() -> runner.run(session, CompactionRaceContract::summarise, cancelled));
            gaveUp.set(thrown instanceof CancelledException);
        });
        assertThat(atOnce && gaveUp.get())
                .withFailMessage(
                        "with another pass under way, a cancelled turn %s instead of throwing CancelledException",
                        atOnce ? "ran its pass" : "waited")
                .isTrue();
    }

    private static void duringPass(Runner runner, Session session, Runnable... rivals) {
        var racers = new ArrayList<>(List.of(pausedPass(runner, session)));
        Stream.of(rivals).map(Racer::running).forEach(racers::add);
        Racer.finishAll(racers.toArray(Racer[]::new));
    }

    private static boolean finishesDuringPass(Runner runner, Session session, Runnable action) {
        Racer pass = pausedPass(runner, session);
        Racer rival = Racer.running(action);
        boolean finished = rival.getsThrough();
        Racer.finishAll(pass, rival);
        return finished;
    }

    private static Racer pausedPass(Runner runner, Session session) {
        Racer pass = Racer.pausing(waitForModel -> run(runner, session, history -> waitForModel.run()));
        assertThat(pass.getsThrough())
                .withFailMessage("the only pass of a session never began")
                .isTrue();
        return pass;
    }

    private static boolean run(Runner runner, Session session) {
        return run(runner, session, history -> {});
    }

    private static boolean run(Runner runner, Session session, Consumer<History> modelCall) {
        return runner.run(
                session,
                history -> {
                    modelCall.accept(history);
                    return summarise(history);
                },
                new Cancellation());
    }

    private static Compaction summarise(History history) {
        List<Message> messages = history.messages();
        int cut = Math.max(0, messages.size() - KEEP);
        List<Message> removed = messages.subList(0, cut);
        return new Compaction(
                history.snapshot().summary() + names(removed), messages.subList(cut, messages.size()), removed);
    }

    private static void assertNothingVanished(Session session, String when) {
        History history = session.history();
        String known = history.snapshot().summary() + names(history.messages());
        List<Message> vanished = session.transcript().stream()
                .filter(message -> !known.contains(names(List.of(message))))
                .toList();
        assertThat(known)
                .withFailMessage(
                        vanished.isEmpty()
                                ? when + ": summary and history should name each message once, but they are" + known
                                : when + ", and" + names(vanished)
                                        + " vanished: in neither the summary nor the history")
                .isEqualTo(names(session.transcript()));
    }

    private Session session(String id) {
        Session session = SessionStore.inMemory().open(id);
        append(session, KEEP + 5 + random.nextInt(5));
        return session;
    }

    private static void append(Session session, int count) {
        for (int i = 0; i < count; i++) {
            session.append(
                    new UserMessage(Text.format("m%02d", session.transcript().size() + 1)));
        }
    }

    private static String names(List<Message> messages) {
        return messages.stream().map(message -> " " + message.content()).collect(Collectors.joining());
    }
}
