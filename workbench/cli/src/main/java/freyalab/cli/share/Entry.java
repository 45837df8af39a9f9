package freyalab.cli.share;

import java.util.List;
import java.util.stream.Stream;

/**
 * One thing that happened in a run.
 *
 * @param note shown beside the title, but not compared with the other run: a time, for example
 * @param context shown after the fields, and not compared either
 */
public record Entry(Kind kind, String title, String note, List<Field> fields, List<Field> context) {
    /** Chooses the entry's colour. */
    public enum Kind {
        USER,
        REPLY,
        REQUEST,
        CALL,
        NOTICE,
        FAILURE
    }

    public Entry {
        fields = List.copyOf(fields);
        context = List.copyOf(context);
    }

    public Entry(Kind kind, String title, String note, List<Field> fields) {
        this(kind, title, note, fields, List.of());
    }

    public static Entry of(Kind kind, String title) {
        return new Entry(kind, title, "", List.of());
    }

    /** Leaves out a field that has no text. */
    public Entry with(Field field) {
        return field.parts().stream().allMatch(String::isEmpty)
                ? this
                : new Entry(
                        kind,
                        title,
                        note,
                        Stream.concat(fields.stream(), Stream.of(field)).toList(),
                        context);
    }

    public Entry with(String label, String text) {
        return with(Field.of(label, text));
    }

    public Entry withContext(Field field) {
        return new Entry(kind, title, note, fields, List.of(field));
    }

    public Entry withNote(String other) {
        return new Entry(kind, title, other, fields, context);
    }

    boolean sameAs(Entry other) {
        return kind == other.kind && title.equals(other.title) && fields.equals(other.fields);
    }
}
