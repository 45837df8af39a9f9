package freyalab.kit.audit;

import freyalab.kit.audit.Run.Ending;
import freyalab.kit.scripted.ScriptedProvider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Runs an agent against a server of its own, and watches it until it ends or a limit is reached. */
final class Runner {
    static final int MAX_REQUESTS = 300;

    /** All requests of a run together may take this many time limits. */
    private static final int LIMITS_IN_ALL = 4;

    private static final Duration POLL = Duration.ofMillis(100);

    /** How long an agent gets to end after it has printed its last answer. */
    private static final Duration TIME_TO_EXIT = Duration.ofSeconds(5);

    /**
     * @param timeLimit how long the agent may run after its last request
     * @param isEnough whether the requests so far decide the verdict
     */
    record Plan(
            List<Turn> turns,
            Consumer<ScriptedProvider> server,
            Duration timeLimit,
            Predicate<List<Exchange>> isEnough) {}

    private final AgentLauncher launcher;
    private final Duration timeLimit;

    /** Starting takes processor time, and the rest of a run is mostly waiting. */
    private final Semaphore starts = new Semaphore(Runtime.getRuntime().availableProcessors(), true);

    Runner(AgentLauncher launcher, Duration timeLimit) {
        this.launcher = launcher;
        this.timeLimit = timeLimit;
    }

    Run run(Plan plan) throws InterruptedException {
        try (var server = new AuditServer(plan.turns(), plan.server())) {
            return new Watch(plan, server).run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class Watch {
        private final Plan plan;
        private final AuditServer server;
        private final List<String> prompts;
        private final Output out = new Output();
        private final Output err = new Output();
        private boolean isStarting = true;
        private int searchedBytes;
        private Optional<Duration> answeredAt = Optional.empty();

        Watch(Plan plan, AuditServer server) {
            this.plan = plan;
            this.server = server;
            this.prompts = plan.turns().stream().map(Turn::prompt).toList();
        }

        Run run() throws IOException, InterruptedException {
            starts.acquire();
            long start = System.nanoTime();
            try (var agent = launcher.start(server.origin(), prompts, out, err)) {
                while (true) {
                    OptionalInt exitCode = agent.awaitExit(POLL);
                    if (exitCode.isPresent()) {
                        return seen(Ending.EXITED, exitCode.getAsInt());
                    }
                    Optional<Ending> ending = reasonToStop(Duration.ofNanos(System.nanoTime() - start));
                    if (ending.isPresent()) {
                        return seen(ending.get(), 0);
                    }
                }
            } finally {
                hasStarted();
            }
        }

        private Optional<Ending> reasonToStop(Duration sinceStart) {
            List<Exchange> exchanges = server.exchanges();
            if (exchanges.size() > MAX_REQUESTS || out.isFull() || err.isFull()) {
                return Optional.of(Ending.FLOODED);
            }
            if (exchanges.isEmpty()) {
                return Optional.of(Ending.TIME_LIMIT).filter(limit -> sinceStart.compareTo(timeLimit) > 0);
            }
            hasStarted();
            if (plan.isEnough().test(exchanges) || lingers()) {
                return Optional.of(Ending.STOPPED);
            }
            Duration idle =
                    server.now().minus(exchanges.get(exchanges.size() - 1).at());
            if (idle.compareTo(plan.timeLimit()) > 0) {
                return Optional.of(Ending.TIME_LIMIT);
            }
            Duration inAll =
                    Collections.max(List.of(timeLimit, plan.timeLimit())).multipliedBy(LIMITS_IN_ALL);
            return server.now().compareTo(inAll) > 0 ? Optional.of(Ending.TOO_SLOW) : Optional.empty();
        }

        /** Some agents do not end at the end of their input. */
        private boolean lingers() {
            if (answeredAt.isEmpty() && out.size() > searchedBytes) {
                searchedBytes = out.size();
                Turn last = plan.turns().get(plan.turns().size() - 1);
                answeredAt = Optional.of(server.now())
                        .filter(now -> seen(Ending.STOPPED, 0).showed(last));
            }
            return answeredAt
                    .filter(at -> server.now().minus(at).compareTo(TIME_TO_EXIT) > 0)
                    .isPresent();
        }

        private void hasStarted() {
            if (isStarting) {
                isStarting = false;
                starts.release();
            }
        }

        private Run seen(Ending ending, int exitCode) {
            return new Run(prompts, server.exchanges(), out.text(), err.text(), ending, exitCode);
        }
    }
}
