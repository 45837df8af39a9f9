package freyalab.cli.agent;

import freyalab.kit.text.TextFiles;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The text that is piped into a command. Reading starts when this is made. */
final class PipedText {
    private final CompletableFuture<String> text;
    private volatile boolean begun;

    PipedText(InputStream in) {
        var watched = new FilterInputStream(in) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = super.read(bytes, offset, length);
                begun = true;
                return count;
            }
        };
        text = Stdin.later(() -> TextFiles.read(watched, "standard input", Stdin.MAX_PROMPT_BYTES));
    }

    /** Waits for the end of the text, however long that takes. */
    String all(Cancellation cancellation) {
        return await(text, cancellation);
    }

    /**
     * The whole text if it begins in time, and otherwise none. A program may leave a pipe open and never write to it,
     * and that looks the same as a slow writer. Either wait is explained to {@code notes}.
     */
    String allIfItBeginsWithin(Duration limit, Consumer<String> notes, Cancellation cancellation) {
        CompletableFuture<Boolean> ended =
                text.thenApply(whole -> true).completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS);
        if (!await(ended, cancellation)) {
            if (!begun) {
                notes.accept("Standard input gave nothing in " + limit.toSeconds() + " s, so it is left out."
                        + " To wait for it, add - after the prompt. To ignore it, add < /dev/null.");
                return "";
            }
            notes.accept("Waiting for the end of standard input.");
        }
        return all(cancellation);
    }

    private static <T> T await(CompletableFuture<T> result, Cancellation cancellation) {
        try (var registration = cancellation.onCancel(() -> result.completeExceptionally(new CancelledException()))) {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
