package freyalab.ch07.compactionrace;

import static freyalab.ch07.compactionrace.Names.append;
import static freyalab.ch07.compactionrace.Names.assertNothingVanished;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.session.Session;
import freyalab.session.SessionStore;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * No rule depends on timing. Each pauses a pass where it would wait for the model, and lets the other threads run until
 * they have finished or are blocked.
 */
@Contract
final class CompactionRaceContract {
    private static final int MOST_SESSION_USES = 12;

    private final Version<Runner> runners;
    private final Random random;
    private final int keep;
    private final String id;

    CompactionRaceContract(Version<Runner> runners, Random random) {
        this.runners = runners;
        this.random = random;
        keep = 6 + random.nextInt(10);
        id = "s" + random.nextInt(1000);
    }

    @Rule(number = 1, id = "quiet-pass", says = "A pass over a quiet session is stored, and run says so.")
    void quietPass() {
        Session session = session(id);
        boolean changed = run(runners.create(), session, () -> {});
        assertNothingVanished(session, "a pass ran with nothing else going on");
        assertThat(changed)
                .withFailMessage("the pass was stored, but run returned false")
                .isTrue();
    }

    @Rule(number = 2, id = "arrivals-kept", says = "Messages that arrive during a pass are kept.")
    void arrivalsKept() {
        Session session = session(id);
        int arrivals = 1 + random.nextInt(3);
        duringPass(runners.create(), session, () -> append(session, arrivals));
        assertNothingVanished(session, arrivals + " message(s) arrived during the pass");
        assertThat(session.history().messages())
                .withFailMessage("a message arrived during the pass, and that summary was thrown away")
                .hasSize(keep + arrivals);
    }

    @Rule(
            number = 3,
            id = "two-passes",
            says = "After two overlapping passes, summary and history are still everything.")
    void twoPasses() {
        Runner runner = runners.create();
        Session session = session(id);
        duringPass(runner, session, () -> append(session, 2), () -> run(runner, session.share(), () -> {}));
        assertNothingVanished(session, "2 messages arrived and a second pass began during the first");
    }

    @Rule(number = 4, id = "one-at-a-time", says = "A second pass waits for the first, and then reads its result.")
    void oneAtATime() {
        try (var scenario = new Scenario(runners.create())) {
            scenario.start(id, false);
            scenario.start(id, false);
            scenario.finishAll();
        }
        // The second pass may also come just before the model call, or between its end and the store.
        boolean paused = true;
        for (int use = 0; paused && use < MOST_SESSION_USES; use++) {
            try (var scenario = new Scenario(runners.create())) {
                paused = scenario.startSecondAt(id, use);
            }
        }
    }

    @Rule(number = 5, id = "chat-goes-on", says = "A message can be appended while a pass waits for the model.")
    void chatGoesOn() {
        try (var scenario = new Scenario(runners.create())) {
            scenario.start(id, false);
            scenario.append(id);
        }
    }

    @Rule(number = 6, id = "sessions-apart", says = "A pass on one session does not hold up a pass on another.")
    void sessionsApart() {
        // The first two ids have the same hash code, and the third differs from the first only in case.
        var ids = new ArrayList<>(List.of(id + "Aa", id + "BB", id + "aa"));
        random.ints(1, 1000).distinct().limit(33).forEach(n -> ids.add(id + "-" + n));
        try (var scenario = new Scenario(runners.create());
                var other = Scenario.ofAnotherAgent(runners.create())) {
            ids.forEach(next -> scenario.start(next, false));
            other.start(ids.get(0), false);
        }
    }

    @Rule(number = 7, id = "failed-pass", says = "A pass that throws changes nothing, and the next one can run.")
    void failedPass() {
        Runner runner = runners.create();
        Session session = session(id);
        Throwable thrown = catchThrowable(() -> run(runner, session, () -> {
            throw new CancelledException();
        }));
        assertThat(thrown)
                .withFailMessage("the pass threw a CancelledException, but its caller got %s", thrown)
                .isInstanceOf(CancelledException.class);
        Racer.finishAll(pausedPass(runner, session, "after a pass threw, the next one could not run"));
        assertNothingVanished(session, "a pass threw and the next one ran");
    }

    @Rule(number = 8, id = "any-order", says = "All of this holds for many passes that start and end in any order.")
    void anyOrder() {
        List<String> ids = List.of(id + "a", id + "b");
        Schedule.known(ids.get(0), ids.get(1)).forEach(schedule -> schedule.run(runners.create()));
        Property.forAll(
                random, 6, choices -> Schedule.generate(choices, ids), schedule -> schedule.run(runners.create()));
    }

    @Rule(number = 9, id = "cancelled-wait", says = "A cancelled turn does not wait for another pass.", stretch = true)
    void cancelledWait() {
        for (boolean early : List.of(true, false)) {
            try (var scenario = new Scenario(runners.create())) {
                scenario.start(id, false);
                scenario.start(id, early);
                scenario.cancelWaiting(id);
                scenario.checkLastCallGaveUp();
            }
        }
    }

    private void duringPass(Runner runner, Session session, Runnable... rivals) {
        var racers = new ArrayList<>(List.of(pausedPass(runner, session, "the only pass of a session never began")));
        Stream.of(rivals).map(Racer::running).forEach(racers::add);
        Racer.finishAll(racers.toArray(Racer[]::new));
    }

    private Racer pausedPass(Runner runner, Session session, String ifBlocked) {
        Racer pass = Racer.pausing(waitForModel -> run(runner, session, waitForModel));
        if (!pass.getsThrough()) {
            pass.resume();
            throw new AssertionError(ifBlocked);
        }
        return pass;
    }

    private boolean run(Runner runner, Session session, Runnable modelCall) {
        return runner.run(
                session,
                history -> {
                    modelCall.run();
                    return Names.summarise(history, keep);
                },
                new Cancellation());
    }

    private Session session(String sessionId) {
        Session session = SessionStore.inMemory().open(sessionId);
        append(session, keep + 3 + random.nextInt(3));
        return session;
    }
}
