package freyalab.kit.recording;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.recording.Event.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@link Event} in the making. Its values are text already, because the objects may change later. */
final class Call {
    final Event.Kind kind;
    final String title;
    final Thread thread = Thread.currentThread();
    /** The call on the same thread that it was made from. */
    final @Nullable Call parent;

    volatile List<Field> arguments = List.of();
    /** Null until it ends, and for ever if its result gets an event of its own. */
    volatile @Nullable List<Field> outcome;

    Call(Event.Kind kind, String title, @Nullable Call parent) {
        this.kind = kind;
        this.title = title;
        this.parent = parent;
    }

    Event toEvent(int threadNumber) {
        var fields = new ArrayList<Field>();
        if (parent != null) {
            fields.add(new Field(tr("inside"), parent.title));
        }
        fields.addAll(arguments);
        List<Field> ended = outcome;
        fields.addAll(ended == null ? List.of(new Field(tr("result"), tr("it has not returned yet"))) : ended);
        return new Event(kind, title, threadNumber, fields);
    }
}
