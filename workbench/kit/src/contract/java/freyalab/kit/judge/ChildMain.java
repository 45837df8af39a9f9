package freyalab.kit.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URLEncoder;

/** Reads one {@link Assignment} from its standard input, and reports a line for each rule. */
final class ChildMain {
    static final String REPORT = "result";

    private ChildMain() {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        var assignment = (Assignment) new ObjectInputStream(System.in).readObject();
        PrintStream parent = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        Lab<?> lab = Course.labs().stream()
                .filter(candidate -> candidate.id().equals(assignment.labId()))
                .findFirst()
                .orElseThrow();
        ContractRunner.run(
                lab,
                assignment.classes().asVersionOf(lab),
                assignment.seed(),
                assignment.skip(),
                result -> parent.println(
                        REPORT + " " + result.status() + " " + URLEncoder.encode(result.message(), UTF_8)));
        // The learner's threads must not keep this JVM alive.
        Runtime.getRuntime().halt(0);
    }
}
