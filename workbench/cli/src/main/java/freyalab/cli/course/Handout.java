package freyalab.cli.course;

import freyalab.cli.Names;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.support.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** What the teacher chose when this jar was made. */
public record Handout(int version, List<String> chosen, boolean solutions) {
    /** The labs of this course, in the teacher's order. All labs if none were chosen. */
    public static List<Lab<?>> labs() {
        try (var in = Handout.class.getResourceAsStream("/handout.json")) {
            return in == null
                    ? Course.labs()
                    : Json.MAPPER.readValue(in, Handout.class).chosen().stream()
                            .flatMap(id -> Names.labs(id).stream())
                            .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
