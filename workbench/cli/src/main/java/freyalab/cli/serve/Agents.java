package freyalab.cli.serve;

import freyalab.Parts;
import freyalab.cli.agent.Setup;
import freyalab.kit.agent.Home;
import freyalab.kit.agent.ThrowAwayHome;
import freyalab.kit.work.Work;
import freyalab.session.SessionStore;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/**
 * The switches, and an agent for each home. Both meet the faults, but only the one in the throw-away home is ever built
 * from naive parts or the learner's. A change builds new agents; a turn under way ends on the old one.
 */
final class Agents implements AutoCloseable {
    private record State(Switches switches, InspectedAgent real, InspectedAgent throwAway) {}

    private final Setup setup;
    private final Work work;
    private final LiveSessions sessions;
    private final Parts base;
    private final ThrowAwayHome throwAway = new ThrowAwayHome();
    private volatile State state;

    Agents(Setup setup, Work work, LiveSessions sessions) {
        this.setup = setup;
        this.work = work;
        this.sessions = sessions;
        this.base = setup.parts();
        this.state = build(Switches.OFF);
    }

    Switches switches() {
        return state.switches();
    }

    InspectedAgent agent(HomeKind homeKind) {
        return homeKind == HomeKind.REAL ? state.real() : state.throwAway();
    }

    /** For reading only. Unlike an agent's own store, it outlives a change of the switches. */
    SessionStore store(HomeKind homeKind) {
        Home home = homeKind == HomeKind.REAL ? setup.home() : throwAway.home();
        return new SessionStore(home.sessions());
    }

    /** If this throws, the switches are as they were. */
    synchronized void set(JsonNode wanted) {
        Switches next = Switches.read(wanted, work);
        if (setup.scripted().isEmpty() && !next.faults().isEmpty()) {
            throw new Rejection(409, "only the scripted provider fails on demand; start with --model scripted");
        }
        State old = state;
        state = build(next);
        retire(old);
    }

    private State build(Switches switches) {
        Switches safe = switches.withReferenceParts();
        return new State(
                switches,
                InspectedAgent.build(
                        setup,
                        base,
                        safe,
                        setup.home(),
                        UnaryOperator.identity(),
                        new BusRelay(sessions, HomeKind.REAL)),
                InspectedAgent.build(
                        setup,
                        base,
                        switches,
                        throwAway.home(),
                        throwAway::fence,
                        new BusRelay(sessions, HomeKind.THROW_AWAY)));
    }

    /** Ends background compaction, which holds its session's lock. A learner's part may be stuck in there. */
    private static void retire(State old) {
        old.real().freya().close();
        CompletableFuture.runAsync(old.throwAway().freya()::close)
                .completeOnTimeout(null, LiveSessions.TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    @Override
    public void close() {
        retire(state);
        throwAway.close();
    }
}
