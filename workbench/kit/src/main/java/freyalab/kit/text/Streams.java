package freyalab.kit.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** The encoding of the process's arguments and output. */
public final class Streams {
    private Streams() {}

    /** Under {@code LC_ALL=C} the JVM would print Chinese as question marks. */
    public static void useUtf8() {
        System.setOut(thatStaysOpen(new StandardOutput()));
        System.setErr(thatStaysOpen(new FileOutputStream(FileDescriptor.err)));
    }

    /** A learner's try-with-resources around {@code System.out} must not hide all later output. */
    public static PrintStream thatStaysOpen(OutputStream out) {
        return new PrintStream(out, true, UTF_8) {
            @Override
            public void close() {
                flush();
            }
        };
    }

    /** Refuses arguments that the JVM has already damaged, since no later step could tell them from real ones. */
    public static void requireIntact(String[] args) {
        requireIntact(
                String.join(" ", args), System.getProperty("os.name", ""), System.getProperty("sun.jnu.encoding", ""));
    }

    static void requireIntact(String arguments, String system, String encoding) {
        if (encoding.equals("UTF-8")) {
            return;
        }
        if (arguments.contains("\uFFFD")) {
            throw new UsageException("this locale damaged a non-ASCII argument; set LC_ALL=C.UTF-8, or use ./lab");
        }
        // JDK-8368853. A single lost character cannot be told from a real question mark.
        if (system.startsWith("Windows") && arguments.contains("??")) {
            throw new UsageException("an argument has \"??\", which is what Windows makes of characters outside its"
                    + " code page (" + encoding + "); turn on UTF-8 in Windows' region settings, or give a prompt"
                    + " in a UTF-8 file: lab ask - < prompt.txt");
        }
    }
}
