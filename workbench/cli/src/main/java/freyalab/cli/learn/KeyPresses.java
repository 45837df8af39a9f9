package freyalab.cli.learn;

import static org.jline.utils.NonBlockingReader.EOF;
import static org.jline.utils.NonBlockingReader.READ_EXPIRED;

import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jline.terminal.Attributes;
import org.jline.terminal.Attributes.ControlChar;
import org.jline.terminal.Attributes.LocalFlag;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.NonBlocking;
import org.jline.utils.NonBlockingReader;

/** Single key presses: from a terminal without waiting for Enter, or else from standard input. */
final class KeyPresses {
    static final char NONE = 0;
    private static final int READ_MILLIS = 1_000;

    private final BlockingQueue<Character> pressed = new LinkedBlockingQueue<>(16);

    /** Opens the terminal in the background, so that the first verdict does not wait for it. */
    KeyPresses() {
        var thread = new Thread(this::listen, "keys");
        thread.setDaemon(true);
        thread.start();
    }

    /** In lower case, or {@link #NONE} if the time ran out. */
    char await(long millis) throws InterruptedException {
        Character key = pressed.poll(millis, TimeUnit.MILLISECONDS);
        return key == null ? NONE : Character.toLowerCase(key);
    }

    @SuppressWarnings("SystemConsoleNull") // Where a pipe has a console too, JLine reads it as a dumb terminal.
    private void listen() {
        try {
            NonBlockingReader keyboard = System.console() == null ? standardInput() : terminal();
            // A read with no time limit would hold a lock that JLine needs to close, and quitting would hang.
            for (int key = keyboard.read(READ_MILLIS); key != EOF; key = keyboard.read(READ_MILLIS)) {
                if (key != READ_EXPIRED) {
                    pressed.put((char) key);
                }
            }
        } catch (IOException | InterruptedException e) {
            // Watching goes on without keys, and Ctrl-C still ends it.
        }
    }

    private static NonBlockingReader standardInput() {
        return NonBlocking.nonBlocking("stdin", new InputStreamReader(System.in, StandardCharsets.UTF_8));
    }

    /** JLine puts the terminal's settings back when the JVM ends, also by Ctrl-C. */
    private static NonBlockingReader terminal() throws IOException {
        Terminal terminal =
                TerminalBuilder.builder().nativeSignals(false).dumb(true).build();
        Attributes settings = terminal.getAttributes();
        settings.setLocalFlag(LocalFlag.ICANON, false);
        settings.setLocalFlag(LocalFlag.ECHO, false);
        settings.setControlChar(ControlChar.VMIN, 1);
        settings.setControlChar(ControlChar.VTIME, 0);
        terminal.setAttributes(settings);
        return terminal.reader();
    }
}
