package freyalab.kit.recording;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.recording.Event.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes a call, and writes its arguments and its outcome to the log. */
final class Calls {
    interface Body {
        @Nullable
        Object run() throws Throwable;
    }

    /**
     * @param instance null if the call is not to the version's own seam
     * @param context what the result depends on besides the arguments
     */
    record Invocation(
            Call call,
            @Nullable Instance instance,
            List<?> arguments,
            Supplier<List<Field>> context,
            boolean hasResult) {}

    private static final ThreadLocal<@Nullable Call> RUNNING = new ThreadLocal<>();

    private final CallLog log;

    Calls(CallLog log) {
        this.log = log;
    }

    Call newCall(Event.Kind kind, String title) {
        return new Call(kind, title, RUNNING.get());
    }

    @Nullable
    Object make(Invocation invocation, Body body) throws Throwable {
        Call call = invocation.call();
        Instance instance = invocation.instance();
        boolean kept = (instance != null && call.parent == null) ? log.addStep(instance, call) : log.add(call);
        // A creation is shown even if it came long before the steps that are kept.
        boolean creation = instance != null && call.equals(instance.creation());
        List<Field> before = kept || creation ? arguments(invocation) : List.of();
        if (kept || creation) {
            var fields = new ArrayList<>(invocation.context().get());
            fields.addAll(before);
            log.setArguments(call, fields);
        }
        RUNNING.set(call);
        try {
            Object result = body.run();
            if (kept) {
                log.end(call, outcome(invocation, before, result));
                awaitIfFuture(call, result);
            } else if (creation) {
                call.outcome = List.of();
            }
            return result;
        } catch (Throwable thrown) {
            if (kept) {
                log.end(call, List.of(new Field(tr("threw"), ValueText.of(thrown))));
            }
            throw thrown;
        } finally {
            RUNNING.set(call.parent);
        }
    }

    private static List<Field> arguments(Invocation invocation) {
        List<?> values = invocation.arguments();
        var fields = new ArrayList<Field>();
        for (Object value : values) {
            String label = values.size() == 1 ? tr("argument") : tr("argument %d", fields.size() + 1);
            fields.add(new Field(label, ValueText.of(value)));
        }
        return fields;
    }

    /** With each argument that the call has changed. */
    private static List<Field> outcome(Invocation invocation, List<Field> before, @Nullable Object result) {
        var fields = new ArrayList<Field>();
        if (invocation.hasResult()) {
            fields.add(new Field(tr("returned"), ValueText.of(result)));
        }
        arguments(invocation).stream()
                .filter(after -> !before.contains(after))
                .forEach(after -> fields.add(new Field(tr("%s afterwards", after.label()), after.text())));
        return fields;
    }

    private void awaitIfFuture(Call call, @Nullable Object result) {
        if (result instanceof CompletableFuture<?> future && !future.isDone()) {
            var unused = future.whenComplete((value, thrown) ->
                    log.addLateResult(call.title, List.of(new Field(tr("result"), ValueText.of(future)))));
        }
    }
}
