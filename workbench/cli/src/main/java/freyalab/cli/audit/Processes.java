package freyalab.cli.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import freyalab.support.CancelledException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The processes of one audit, and all that they start. Closing ends them. */
final class Processes implements AutoCloseable {
    /** A process inherits this variable, so it can be found after its parent has ended. */
    private static final String MARK = "FREYA_AUDIT_ID";

    private static final int SECONDS_TO_END = 1;
    private static final int MAX_SWEEPS = 20;

    private final String id = UUID.randomUUID().toString();
    private final Set<Process> running = new HashSet<>();
    private final Set<ProcessHandle> descendants = ConcurrentHashMap.newKeySet();
    private boolean isClosed;

    synchronized Process start(ProcessBuilder builder) throws IOException {
        if (isClosed) {
            throw new CancelledException();
        }
        builder.environment().put(MARK, id);
        Process process = builder.start();
        running.add(process);
        return process;
    }

    /** Call this often. A child that has its own environment, as an MCP server does, is known only by its parent. */
    void noteDescendants(Process process) {
        treeOf(process).forEach(descendants::add);
    }

    void stop(Process process) {
        end(treeOf(process).toList());
        synchronized (this) {
            running.remove(process);
        }
    }

    synchronized boolean isClosed() {
        return isClosed;
    }

    /** Processes with no parent are ended only now, because several runs may share one, such as Gradle's daemon. */
    @Override
    public synchronized void close() {
        isClosed = true;
        running.forEach(this::noteDescendants);
        end(descendants.stream().filter(ProcessHandle::isAlive).toList());
        // One of them may start another while it is being ended.
        for (int i = 0; i < MAX_SWEEPS; i++) {
            List<ProcessHandle> left =
                    ProcessHandle.allProcesses().filter(this::hasMark).toList();
            if (left.isEmpty()) {
                break;
            }
            end(left);
        }
    }

    private static Stream<ProcessHandle> treeOf(Process process) {
        return process.isAlive() ? Stream.concat(Stream.of(process.toHandle()), process.descendants()) : Stream.of();
    }

    /** They are asked first, so that a wrapper such as {@code docker run} can pass the signal on. */
    private static void end(List<ProcessHandle> processes) {
        processes.forEach(ProcessHandle::destroy);
        awaitEnd(processes);
        processes.forEach(ProcessHandle::destroyForcibly);
        awaitEnd(processes);
    }

    private static void awaitEnd(List<ProcessHandle> processes) {
        CompletableFuture.allOf(processes.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .thenApply(ended -> true)
                .completeOnTimeout(false, SECONDS_TO_END, TimeUnit.SECONDS)
                .join();
    }

    private boolean hasMark(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/environ"), ISO_8859_1)
                    .contains(MARK + "=" + id);
        } catch (IOException e) {
            return false; // It has ended, it is another user's, or this is not Linux.
        }
    }
}
