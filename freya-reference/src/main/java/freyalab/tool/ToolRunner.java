package freyalab.tool;

import static freyalab.tool.ToolStatus.State.COMPLETED;
import static freyalab.tool.ToolStatus.State.DENIED;

import freyalab.message.ToolCall;
import freyalab.support.FreyaException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/**
 * Takes the calls of one reply through the argument check and the approval gate to their tools. Whatever goes wrong
 * with a call becomes that call's result, so the model can react and the other calls are not harmed.
 */
public final class ToolRunner {

    private final ArgumentCheck check;
    private final ApprovalGate gate;
    private final CallDispatcher dispatcher;

    public ToolRunner(ArgumentCheck check, ApprovalGate gate, CallDispatcher dispatcher) {
        this.check = check;
        this.gate = gate;
        this.dispatcher = dispatcher;
    }

    /**
     * Runs the calls in parallel, except for those of tools that run {@linkplain Tool#alone alone}, and blocks until
     * each has a result, also when cancelled. Both listeners hear of every call, in call order, on this thread.
     */
    public void run(
            List<ToolCall> calls,
            Toolboxes toolboxes,
            ToolContext context,
            Consumer<ToolCall> started,
            Consumer<ToolResult> finished) {
        calls.forEach(call -> toolboxes.noteCall(call.name()));
        Queue<Running> running = new ArrayDeque<>();
        for (ToolCall call : calls) {
            Optional<Tool> tool = toolboxes.find(call.name());
            boolean alone = tool.filter(Tool::runsAlone).isPresent();
            if (alone) {
                awaitAll(running, context, finished);
            }
            started.accept(call);
            running.add(start(call, tool, context));
            if (alone) {
                awaitAll(running, context, finished);
            }
        }
        awaitAll(running, context, finished);
    }

    private Running start(ToolCall call, Optional<Tool> tool, ToolContext context) {
        if (context.cancellation().isCancelled()) {
            return Running.ended(notRun(call));
        }
        if (tool.isEmpty()) {
            return Running.ended(ToolResult.failed(call, "there is no tool named " + call.name()));
        }
        ArgumentCheck.Verdict verdict = check.check(tool.get().spec(), call.arguments());
        if (verdict instanceof ArgumentCheck.Valid valid) {
            return startIfAllowed(call, new Invocation(call.id(), tool.get(), valid.arguments()), context);
        }
        return Running.ended(ToolResult.failed(call, ((ArgumentCheck.Invalid) verdict).problem()));
    }

    private Running startIfAllowed(ToolCall call, Invocation invocation, ToolContext context) {
        try {
            Optional<String> refusal = gate.refusal(invocation, context);
            if (refusal.isPresent()) {
                return Running.ended(new ToolResult(call, DENIED, refusal.get()));
            }
            if (context.cancellation().isCancelled()) {
                return Running.ended(notRun(call));
            }
            return Running.of(call, dispatcher.dispatch(invocation, context));
        } catch (RuntimeException failure) {
            return Running.ended(ToolResult.failed(call, describe(failure)));
        }
    }

    private static void awaitAll(Queue<Running> running, ToolContext context, Consumer<ToolResult> finished) {
        List<Running> all = List.copyOf(running);
        running.clear();
        try (var registration = context.cancellation()
                .onCancel(() -> all.forEach(each -> each.abandon().run()))) {
            all.forEach(each -> finished.accept(each.result().join()));
        }
    }

    private static ToolResult completed(ToolCall call, String text) {
        return new ToolResult(call, COMPLETED, text.isEmpty() ? "(empty)" : text);
    }

    private static ToolResult notRun(ToolCall call) {
        return ToolResult.failed(call, "not run, because the user cancelled");
    }

    private static String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        if (failure instanceof CompletionException && cause != null) {
            return describe(cause);
        }
        if (failure instanceof CancellationException) {
            return "cancelled while running; it may have taken effect";
        }
        if (failure instanceof UncheckedIOException && cause != null) {
            return cause.getClass().getSimpleName(); // Its message would be a path on this machine.
        }
        return failure instanceof FreyaException ? String.valueOf(failure.getMessage()) : failure.toString();
    }

    private record Running(CompletableFuture<ToolResult> result, Runnable abandon) {
        static Running of(ToolCall call, CompletableFuture<String> work) {
            // A tool that ignores the cancellation is left behind, and one that is still queued never starts.
            return new Running(
                    work.thenApply(text -> completed(call, text))
                            .exceptionally(failure -> ToolResult.failed(call, describe(failure))),
                    () -> work.cancel(false));
        }

        static Running ended(ToolResult result) {
            return new Running(CompletableFuture.completedFuture(result), () -> {});
        }
    }
}
