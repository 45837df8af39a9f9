package freyalab.cli.course;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Names;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * What a teacher chose for a class. It is stored in the jar, so it holds wherever that jar runs.
 *
 * @param chosen the ids of the labs, in the teacher's order; empty for all labs
 * @param solutions whether the jar has the source of the solutions
 */
public record Handout(List<String> chosen, boolean solutions) {
    /** Not JSON, because loading the JSON library would slow the start of every short command. */
    static final String ENTRY = "handout.properties";

    static final Handout WHOLE_COURSE = new Handout(List.of(), true);

    /** It is short, it needs no knowledge of models, and the site's first page has its figure. */
    private static final String FIRST_OF_WHOLE_COURSE = "ch08/utf8-decoder";

    /** Where a learner of this course begins. */
    public static Lab<?> firstLab() {
        return ofThisJar().first();
    }

    /** The labs of this course, in the teacher's order. All labs if none were chosen. */
    public static List<Lab<?>> labs() {
        List<String> chosen = ofThisJar().chosen();
        return chosen.isEmpty()
                ? Course.labs()
                : chosen.stream().flatMap(id -> Names.labs(id).stream()).toList();
    }

    static Handout ofThisJar() {
        try (InputStream in = Handout.class.getResourceAsStream("/" + ENTRY)) {
            return in == null ? WHOLE_COURSE : read(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Handout read(InputStream in) throws IOException {
        var stored = new Properties();
        stored.load(in);
        List<String> chosen = Stream.of(stored.getProperty("labs", "").split(",", -1))
                .filter(id -> !id.isEmpty())
                .toList();
        return new Handout(chosen, Boolean.parseBoolean(stored.getProperty("solutions")));
    }

    Lab<?> first() {
        return Names.labs(chosen.isEmpty() ? FIRST_OF_WHOLE_COURSE : chosen.get(0))
                .get(0);
    }

    String toProperties() {
        return "version=1\nlabs=" + String.join(",", chosen) + "\nsolutions=" + solutions + "\n";
    }

    /** For a person. */
    String describeLabs() {
        return chosen.isEmpty() ? tr("all labs") : String.join(", ", chosen);
    }

    /** For a person. */
    String describe() {
        return solutions
                ? tr("Labs: %s. The solutions are included.", describeLabs())
                : tr("Labs: %s. The source of the solutions is left out.", describeLabs());
    }
}
