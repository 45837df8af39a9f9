package freyalab.cli.chaos;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.cli.chaos.Journal.Kind;
import freyalab.config.Model;
import freyalab.message.AssistantMessage;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.provider.ModelException;
import freyalab.session.MemoryStorage;
import freyalab.session.Session;
import freyalab.session.StorageException;
import freyalab.support.CancelledException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;

/** Plays one schedule against a whole agent. Make it and play it on one thread. */
final class Run {
    static final int MAX_STEPS = 3;
    static final int RETRIES = 2;
    private static final String SESSION = "chaos";
    private static final long NEVER = Integer.MAX_VALUE;

    /** All that a restart throws away. */
    private record Life(Freya freya, Session session, Vendors vendors, BusObserver bus) {}

    private final Schedule schedule;
    private final UnaryOperator<Parts> partsUnderTest;
    private final Journal journal;
    private final Stage stage;
    private final ToolObserver tools;
    private final DiskObserver stored;
    private Step.Configure configuration = Step.Configure.ROOMY;
    private MemoryStorage disk;
    private Life life;
    private Playwright playwright;
    private int turn;

    Run(Schedule schedule, UnaryOperator<Parts> partsUnderTest, Grounds grounds, Journal journal) {
        this.schedule = schedule;
        this.partsUnderTest = partsUnderTest;
        this.journal = journal;
        stage = new Stage(journal);
        tools = new ToolObserver(stage, grounds);
        stored = new DiskObserver(journal);
        disk = new MemoryStorage(stage.clock);
        playwright = new Playwright(0, stage.scene(), List::of);
        life = start();
    }

    void play() throws IOException {
        for (int i = 0; i < schedule.size() && journal.violation().isEmpty(); i++) {
            if (!(schedule.steps().get(i) instanceof Twist)) {
                journal.begin(i + 1);
                play(schedule.steps().get(i), stage.begin(schedule.twistsOf(i)));
            }
        }
        // Every run ends in a power cut, so that what was acknowledged has to prove itself.
        stage.begin(List.of());
        startOn(disk.powerCut());
    }

    private void play(Step step, Scene scene) throws IOException {
        Optional<Twist.WriteFails> write = scene.twists(Twist.WriteFails.class).findFirst();
        boolean crash = write.filter(Twist.WriteFails::crash).isPresent();
        long room = write.map(fails -> (long) fails.afterBytes()).orElse(NEVER);
        if (crash) {
            disk.crashAfter(room);
        } else {
            disk.failAfter(room);
        }
        try {
            act(step, scene);
        } catch (StorageException e) {
            if (write.isEmpty()) {
                throw e;
            }
            journal.note(Kind.FAILED_WRITE, String.valueOf(e.getMessage()));
        }
        stage.background.settle();
        if (crash) {
            restart(disk.restart(), "a crash");
        }
    }

    private void act(Step step, Scene scene) throws IOException {
        if (step instanceof Step.Ask ask) {
            ask(ask.question(), scene);
        } else if (step instanceof Step.Compact) {
            compact(scene);
        } else if (step instanceof Step.Restart restart && restart.powerCut()) {
            restart(disk.powerCut(), "a power cut");
        } else if (step instanceof Step.Restart || step instanceof Step.Configure) {
            configuration = step instanceof Step.Configure next ? next : configuration;
            life.freya().close();
            restart(disk.restart(), "a clean stop");
        } else if (step instanceof Step.WindowShrinks shrinks) {
            life.vendors().shrinkWindow(shrinks.vendor());
        } else if (step instanceof Step.LockOut lockOut) {
            life.vendors().lockOut(lockOut.vendor(), lockOut.forQuota());
        } else if (step instanceof Step.Wait wait) {
            stage.clock.advance(Duration.ofMinutes(wait.minutes()));
        } else if (step instanceof Step.BackgroundRuns) {
            stage.background.finish();
        } else if (step instanceof Step.BackgroundStarts) {
            stage.background.start();
        } else {
            life.bus().join();
        }
    }

    private void ask(Question question, Scene scene) {
        UserMessage prompt = question.in(++turn);
        journal.note(Kind.TURN, "the user sends " + Journal.quote(prompt.content()));
        if (stage.background.isHeld()) {
            journal.note(Kind.OVERLAP, "a background summary is still on its way");
        }
        playwright = new Playwright(turn, scene, life.session()::transcript);
        var screen = new ScreenObserver(prompt.content(), stage, playwright, stored);
        var ending = new Ending(question, scene, screen, journal);
        life.bus().announce(turn);
        try {
            ending.returned(life.freya().agent().run(life.session(), prompt, screen, tools, scene.cancellation));
        } catch (ModelException e) {
            ending.failed(e, life.vendors().inService());
        } finally {
            life.bus().userSaw(screen.statuses());
        }
    }

    private void compact(Scene scene) {
        try {
            life.freya().agent().compact(life.session(), scene.cancellation);
        } catch (ModelException | CancelledException e) {
            journal.note(Kind.ENDING, "/compact fails: " + e.getMessage());
        }
    }

    private AssistantMessage reply(Request request) {
        RequestObserver.checkStory(request, turn, journal);
        AssistantMessage reply = playwright.reply(request);
        tools.expect(playwright.jobs());
        return reply;
    }

    private void restart(MemoryStorage nextDisk, String cause) throws IOException {
        journal.note(Kind.RESTART, "the agent starts after " + cause);
        startOn(nextDisk);
    }

    /** The old agent's disk is dead by now, so closing it only frees its background work. */
    private void startOn(MemoryStorage nextDisk) throws IOException {
        life.freya().close();
        stage.background.finish();
        life.bus().check();
        disk = nextDisk;
        life = start();
        stored.check(disk.read(SESSION), life.session().transcript());
    }

    private Life start() {
        var vendors = new Vendors(configuration, stage, this::reply);
        Parts parts = partsUnderTest.apply(Parts.defaults()
                .withClock(stage.clock)
                .withSleeper(stage::pause)
                .withRandom(new Random(schedule.seed() + turn))
                .withToolExecutor(Runnable::run)
                .withBackgroundExecutor(stage.background)
                .withTransport(vendors)
                .withStorage(disk));
        Freya freya = Freya.using(vendors.chain().toArray(Model[]::new))
                .parts(parts)
                .tools(tools.tools(parts.workspace()))
                .maxSteps(MAX_STEPS)
                .retries(RETRIES)
                .warnings(warning -> {})
                .build();
        return new Life(freya, freya.sessions().open(SESSION), vendors, new BusObserver(freya.bus(), journal));
    }
}
