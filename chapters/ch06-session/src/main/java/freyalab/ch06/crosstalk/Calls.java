package freyalab.ch06.crosstalk;

import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.message.UserMessage;
import freyalab.session.Session;
import freyalab.session.SessionStore;
import freyalab.support.Cancellation;
import freyalab.support.Json;
import freyalab.tool.Approver;
import freyalab.tool.Invocation;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import freyalab.tool.ToolContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Users who each ask for their own note, in a set order. In a schedule such as {@code AB..}, a letter is that user's
 * call being dispatched, and a dot is the worker running the oldest call in its queue.
 */
public final class Calls {
    /** Returns the first message of the session that it is run for. */
    public static final Tool.Action READ_NOTE =
            (arguments, context) -> context.session().transcript().get(0).content();

    /** What a user's call returned. */
    public record Answer(String user, String got, boolean own) {}

    private Calls() {}

    public static ToolContext user(String id) {
        Session session = SessionStore.inMemory().open(id);
        session.append(new UserMessage(noteOf(id)));
        return new ToolContext(session, Approver.NOBODY, new Cancellation());
    }

    public static String noteOf(String user) {
        return user + "'s private note";
    }

    public static Invocation call(Tool.Action action, Map<String, String> arguments) {
        var tool = Tool.of("read_note", "Reads the user's note.", Parameters.NONE, action);
        return new Invocation("c1", tool, Json.MAPPER.valueToTree(arguments));
    }

    /** The result, or the failure in words. */
    public static String outcome(CompletableFuture<String> call) {
        return call.exceptionally(failure -> "failed: " + failure.getMessage()).join();
    }

    /** Every way for that many calls, arriving in alphabetical order, to mix with the worker's steps. */
    public static List<String> schedules(int users) {
        return schedules("", 0, 0, users).toList();
    }

    private static Stream<String> schedules(String start, int sent, int run, int users) {
        if (run == users) {
            return Stream.of(start);
        }
        return Stream.concat(
                run < sent ? schedules(start + ".", sent, run + 1, users) : Stream.empty(),
                sent < users ? schedules(start + (char) ('A' + sent), sent + 1, run, users) : Stream.empty());
    }

    /** Each call comes on a thread of its own, as in a server. The calling thread is the worker. */
    public static List<Answer> play(Version<Dispatcher> version, String schedule) throws InterruptedException {
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
        Dispatcher dispatcher = version.create((Executor) queue::add);
        List<CompletableFuture<Answer>> answers = new ArrayList<>();
        int steps = 0;
        for (String step : schedule.split("")) {
            if (!step.equals(".")) {
                answers.add(ask(dispatcher, step));
                continue;
            }
            // A version that did without the executor has answered already.
            CompletableFuture<Answer> oldest = answers.get(steps++);
            while (!oldest.isDone()) {
                Runnable task = queue.poll(1, TimeUnit.MILLISECONDS);
                if (task != null) {
                    task.run();
                }
            }
        }
        return answers.stream().map(CompletableFuture::join).toList();
    }

    private static CompletableFuture<Answer> ask(Dispatcher dispatcher, String id) {
        ToolContext context = user(id);
        Invocation call = call(READ_NOTE, Map.of());
        return CompletableFuture.completedFuture(call)
                .thenComposeAsync(sent -> dispatcher.dispatch(sent, context), Racer::running)
                .exceptionally(failure -> "failed: " + failure.getMessage())
                .thenApply(got -> new Answer(id, got, noteOf(id).equals(got)));
    }
}
