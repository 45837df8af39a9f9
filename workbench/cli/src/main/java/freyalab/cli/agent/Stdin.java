package freyalab.cli.agent;

import freyalab.support.Cancellation;
import freyalab.support.ShortLivedThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** Reads standard input on another thread, because nothing can end a read that has blocked there. */
final class Stdin {
    static final int MAX_PROMPT_BYTES = 16 * 1024 * 1024;

    private static final int FILE_TYPE_BITS = 0xF000;
    private static final int CHARACTER_DEVICE = 0x2000;

    private Stdin() {}

    /** Whether a person is there to see stderr and to type. {@code System.console()} would ask about stdout. */
    static boolean isInteractive() {
        return isTerminal(SystemStream.Input) && isTerminal(SystemStream.Error);
    }

    /** Whether it is a pipe or a file, and not a terminal or {@code /dev/null}. */
    static boolean isRedirected() {
        try {
            Path stdin = Path.of("/dev/stdin");
            int type = (int) Files.getAttribute(stdin, "unix:mode") & FILE_TYPE_BITS;
            // If the shell closed it, the JVM has reused its descriptor for this file.
            Path modules = Path.of(System.getProperty("java.home"), "lib", "modules");
            return type != CHARACTER_DEVICE && !Files.isSameFile(stdin, modules);
        } catch (IOException | UnsupportedOperationException notUnix) {
            return !isTerminal(SystemStream.Input); // The last choice, because it loads a native library.
        }
    }

    private static boolean isTerminal(SystemStream stream) {
        try {
            return TerminalProvider.load("jni").isSystemStream(stream);
        } catch (IOException | LinkageError unsupported) {
            return false;
        }
    }

    /** The line that a person types after seeing the question. Ctrl-C cancels the work. */
    static CompletableFuture<String> answer(String question, Cancellation work) {
        return later(() -> {
            try (var keyboard = new TerminalKeyboard(Optional.empty())) {
                keyboard.cancelOnCtrlC(work);
                return keyboard.answer(question);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    static CompletableFuture<String> later(Supplier<String> read) {
        return CompletableFuture.supplyAsync(read, ShortLivedThreads.named("stdin"));
    }
}
