package freyalab.ch07.compactionrace;

import freyalab.compaction.Compaction;
import freyalab.message.Message;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.session.History;
import java.util.ArrayList;
import java.util.List;

/** How a pass ends, once the model has answered. */
enum Ending {
    SUMMARISES("summarises a message"),
    DROPS("drops a message and keeps the old summary"),
    SHORTENS("only shortens a message"),
    REWRITES("only rewrites the summary"),
    UNCHANGED("finds nothing to do"),
    OUTDATED("ends after other code has stored a snapshot"),
    THROWS("throws a ModelException"),
    CRASHES("throws an Error"),
    STORE_FAILS("ends, but the session cannot store it");

    private final String description;

    Ending(String description) {
        this.description = description;
    }

    Compaction resultFor(History history) {
        String summary = history.snapshot().summary();
        List<Message> messages = history.messages();
        List<Message> first = messages.subList(0, 1);
        List<Message> rest = messages.subList(1, messages.size());
        return switch (this) {
            case SUMMARISES, OUTDATED, STORE_FAILS -> new Compaction(summary + "+", rest, first);
            case DROPS -> new Compaction(summary, rest, first);
            case SHORTENS -> {
                var kept = new ArrayList<>(messages);
                // Always the same place, so that a second pass shortens a message that is already shortened.
                kept.set(1, new UserMessage("short" + history.version()));
                yield new Compaction(summary, kept, List.of());
            }
            case REWRITES -> new Compaction(summary + "*", messages, List.of());
            case UNCHANGED -> Compaction.unchanged(history);
            case THROWS -> throw new ModelException(ErrorKind.OVERFLOW, "nothing fits");
            case CRASHES -> throw new StackOverflowError();
        };
    }

    boolean fails() {
        return this == THROWS || this == CRASHES || this == STORE_FAILS;
    }

    String description() {
        return description;
    }
}
