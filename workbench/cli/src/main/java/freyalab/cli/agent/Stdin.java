package freyalab.cli.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.text.TextFiles;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import freyalab.support.ShortLivedThreads;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** Reads standard input on another thread, because nothing can end a read that has blocked there. */
final class Stdin {
    static final int MAX_PROMPT_BYTES = 16 * 1024 * 1024;

    private Stdin() {}

    /** Whether a person is there to see stderr and to type. {@code System.console()} would ask about stdout. */
    static boolean isInteractive() {
        try {
            TerminalProvider system = TerminalProvider.load("jni");
            return system.isSystemStream(SystemStream.Input) && system.isSystemStream(SystemStream.Error);
        } catch (IOException | LinkageError unsupported) {
            return false;
        }
    }

    static String all(Cancellation cancellation) {
        CompletableFuture<String> text = later(() -> TextFiles.read(System.in, "standard input", MAX_PROMPT_BYTES));
        try (var registration = cancellation.onCancel(() -> text.completeExceptionally(new CancelledException()))) {
            return text.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** The line that a person types after seeing the question; empty at the end of the input. */
    static CompletableFuture<String> answer(String question) {
        return later(() -> {
            try {
                // What was typed earlier cannot be the answer to this.
                while (System.in.available() > 0) {
                    System.in.readNBytes(System.in.available());
                }
                System.err.print(question);
                System.err.flush();
                String line = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
                return line == null ? "" : line;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static CompletableFuture<String> later(Supplier<String> read) {
        return CompletableFuture.supplyAsync(read, ShortLivedThreads.named("stdin"));
    }
}
