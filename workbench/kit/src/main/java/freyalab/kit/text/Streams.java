package freyalab.kit.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/** The process's own output. */
public final class Streams {
    private Streams() {}

    /** Under {@code LC_ALL=C} the JVM would print Chinese as question marks. */
    public static void useUtf8() {
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    }

    /** Refuses arguments that the JVM has already damaged, since no later step could tell them from real ones. */
    public static void requireIntact(String[] args) {
        if (!"UTF-8".equals(System.getProperty("sun.jnu.encoding"))
                && String.join(" ", args).contains("\uFFFD")) {
            throw new UsageException("this locale damaged a non-ASCII argument; set LC_ALL=C.UTF-8, or use ./lab");
        }
    }
}
