package freyalab.session;

import freyalab.message.Message;
import java.util.List;

/**
 * The part of a conversation that a model is still told, at one moment.
 *
 * @param version how many compactions have been stored
 * @param messages the transcript from {@code snapshot.dropped()} on, with the shortened ones swapped in
 */
public record History(int version, Snapshot snapshot, List<Message> messages) {
    public History {
        messages = List.copyOf(messages);
    }
}
