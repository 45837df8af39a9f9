package freyalab.cli.gradebook;

import freyalab.cli.download.Student;
import java.util.OptionalInt;

/**
 * One student's result.
 *
 * @param score empty if a person must look; the import then changes nothing for this student
 * @param comment plain text that the student will see, so it must not hold the seed; only Moodle imports it
 */
public record Entry(Student student, OptionalInt score, String comment) {}
