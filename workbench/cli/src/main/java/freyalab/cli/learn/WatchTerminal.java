package freyalab.cli.learn;

import static org.jline.utils.NonBlockingReader.EOF;
import static org.jline.utils.NonBlockingReader.READ_EXPIRED;

import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jline.terminal.Attributes;
import org.jline.terminal.Attributes.ControlChar;
import org.jline.terminal.Attributes.LocalFlag;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.NonBlocking;
import org.jline.utils.NonBlockingReader;

/** The terminal's size, and single key presses without Enter. With no terminal, keys come from standard input. */
final class WatchTerminal {
    static final char NONE = 0;
    private static final int READ_MILLIS = 500;

    private final BlockingQueue<Character> pressed = new LinkedBlockingQueue<>(16);
    private final CompletableFuture<Boolean> opened = new CompletableFuture<>();
    private volatile Optional<Display.Size> size = Optional.empty();

    /** Opens the terminal in the background, so that the first verdict does not wait for it. */
    WatchTerminal() {
        var thread = new Thread(this::listen, "keys");
        thread.setDaemon(true);
        thread.start();
    }

    /** Empty for a pipe, and for a terminal that cannot clear its screen. */
    Optional<Display.Size> size() {
        opened.join();
        return size;
    }

    /** In lower case, or {@link #NONE} if the time ran out. */
    char awaitKey(long millis) throws InterruptedException {
        Character key = pressed.poll(millis, TimeUnit.MILLISECONDS);
        return key == null ? NONE : Character.toLowerCase(key);
    }

    @SuppressWarnings("SystemConsoleNull") // Where a pipe has a console too, JLine reads it as a dumb terminal.
    private void listen() {
        try {
            Optional<Terminal> terminal = System.console() == null ? Optional.empty() : Optional.of(terminal());
            NonBlockingReader keyboard = terminal.map(Terminal::reader).orElseGet(WatchTerminal::standardInput);
            size = terminal.flatMap(WatchTerminal::sizeOf);
            opened.complete(true);
            // A read with no time limit would hold a lock that JLine needs to close, and quitting would hang.
            for (int key = keyboard.read(READ_MILLIS); key != EOF; key = keyboard.read(READ_MILLIS)) {
                size = terminal.flatMap(WatchTerminal::sizeOf);
                if (key != READ_EXPIRED) {
                    pressed.put((char) key);
                }
            }
        } catch (IOException | InterruptedException | IllegalStateException e) {
            // Watching goes on without keys, and Ctrl-C still ends it. JLine throws the last once it has closed.
        } finally {
            opened.complete(false);
        }
    }

    private static Optional<Display.Size> sizeOf(Terminal terminal) {
        Size size = terminal.getSize();
        return terminal.getType().startsWith(Terminal.TYPE_DUMB) || size.getColumns() == 0
                ? Optional.empty()
                : Optional.of(new Display.Size(size.getColumns(), size.getRows()));
    }

    private static NonBlockingReader standardInput() {
        return NonBlocking.nonBlocking("stdin", new InputStreamReader(System.in, StandardCharsets.UTF_8));
    }

    /** JLine puts the terminal's settings back when the JVM ends, also by Ctrl-C. */
    private static Terminal terminal() throws IOException {
        Terminal terminal =
                TerminalBuilder.builder().nativeSignals(false).dumb(true).build();
        Attributes settings = terminal.getAttributes();
        settings.setLocalFlag(LocalFlag.ICANON, false);
        settings.setLocalFlag(LocalFlag.ECHO, false);
        settings.setControlChar(ControlChar.VMIN, 1);
        settings.setControlChar(ControlChar.VTIME, 0);
        terminal.setAttributes(settings);
        return terminal;
    }
}
