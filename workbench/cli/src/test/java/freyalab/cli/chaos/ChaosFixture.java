package freyalab.cli.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.cli.Main;
import freyalab.cli.Names;
import freyalab.kit.lab.Lab;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command in this JVM, in an empty course folder. */
abstract class ChaosFixture {
    private final String checkout = System.getProperty("freya.root");

    /** @param errors has the lines of progress too, which differ from one try to the next */
    record Result(int exit, String text, String errors) {
        String[] replay() {
            String command = text.substring(text.indexOf("./lab chaos ") + "./lab chaos ".length());
            return command.lines().findFirst().orElseThrow().split(" ");
        }
    }

    @BeforeEach
    void useAnEmptyCourse(@TempDir Path course) {
        System.setProperty("freya.root", course.toString());
    }

    @AfterEach
    void returnToTheCheckout() {
        System.setProperty("freya.root", checkout);
    }

    static Lab<?> lab(String name) {
        return Names.labs(name).get(0);
    }

    static Result chaos(String... arguments) {
        var text = new ByteArrayOutputStream();
        var errors = new ByteArrayOutputStream();
        PrintStream out = System.out;
        PrintStream err = System.err;
        try {
            System.setOut(new PrintStream(text, true, UTF_8));
            System.setErr(new PrintStream(errors, true, UTF_8));
            int exit = Main.execute(
                    Stream.concat(Stream.of("chaos"), Stream.of(arguments)).toArray(String[]::new));
            return new Result(exit, text.toString(UTF_8), errors.toString(UTF_8));
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
    }
}
