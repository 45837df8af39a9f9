package freyalab.cli.trace;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.UsageText;
import freyalab.cli.share.Block;
import freyalab.cli.share.Entry;
import freyalab.cli.share.Entry.Kind;
import freyalab.cli.share.Field;
import freyalab.cli.share.Section;
import freyalab.message.Message;
import freyalab.message.ToolMessage;
import freyalab.message.Usage;
import freyalab.session.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** One turn of a session's page, with all that was stored until the next turn. */
final class TurnSection {
    private final String title;
    private final List<Entry> entries = new ArrayList<>();
    private final List<String> facts = new ArrayList<>();
    private final Map<String, List<Integer>> resultsByCallId = new HashMap<>();
    private int lastSnapshot = -1;
    private Usage usage = Usage.NONE;
    private boolean hasRequest;

    TurnSection(String title) {
        this.title = title;
    }

    void add(Message message) {
        if (message instanceof ToolMessage result) {
            resultsByCallId
                    .computeIfAbsent(result.callId(), id -> new ArrayList<>())
                    .add(entries.size());
        }
        entries.add(MessageEntries.of(message));
    }

    void add(Snapshot snapshot) {
        lastSnapshot = entries.size();
        entries.add(Entry.of(Kind.NOTICE, tr("The history that is sent to the model changes"))
                .withNote(tr(
                        "messages left out: %,d; shortened: %,d",
                        snapshot.dropped(), snapshot.shortened().size()))
                .with(Field.folded(tr("Summary"), snapshot.summary())));
    }

    void addRequest(int number, JsonNode event, List<String> body) {
        hasRequest = true;
        usage = usage.plus(RequestEntry.usage(event));
        entries.add(RequestEntry.of(number, event, body));
    }

    void addNotice(String name, JsonNode event) {
        entries.add(Entry.of(Kind.NOTICE, name).with("", event.path("text").asString("")));
    }

    /** A compaction's event follows its snapshot, and the two make one entry. */
    void addCompaction(JsonNode event) {
        Entry entry = Entry.of(Kind.NOTICE, tr("Compaction"))
                .with("", event.path("text").asString(""));
        if (lastSnapshot < 0) {
            entries.add(entry);
            return;
        }
        for (Field field : entries.get(lastSnapshot).fields()) {
            entry = entry.with(field);
        }
        entries.set(lastSnapshot, entry);
        lastSnapshot = -1;
    }

    void end(JsonNode event) {
        facts.add(event.path("time").asString("").replaceFirst("T(.*?)(\\.\\d+)?Z", " $1 UTC"));
        facts.add(RequestEntry.time(event.path("millis").asLong(0)));
        facts.add(tr("ended with %s", event.path("outcome").asString("")));
        event.path("labels").forEach(label -> facts.add(label.asString("")));
        event.path("tools").forEach(this::addToolTime);
        if (event.has("error")) {
            entries.add(Entry.of(Kind.FAILURE, tr("The turn failed"))
                    .with("", event.path("error").asString("")));
        }
    }

    /** A model may give two calls of a turn the same id, so each result takes one time only. */
    private void addToolTime(JsonNode time) {
        List<Integer> untimed = resultsByCallId.getOrDefault(time.path("callId").asString(""), List.of());
        if (!untimed.isEmpty()) {
            int index = untimed.remove(0);
            Entry result = entries.get(index);
            entries.set(
                    index,
                    result.withNote(result.note() + " · "
                            + RequestEntry.time(time.path("millis").asLong(0))));
        }
    }

    /** False for a turn that was stored by a program which keeps no trace. */
    boolean isTraced() {
        return hasRequest || !facts.isEmpty();
    }

    Section toSection() {
        var all = new ArrayList<>(facts);
        if (!usage.equals(Usage.NONE)) {
            all.add(UsageText.tokens(usage));
        }
        String head =
                isTraced() ? String.join(" · ", all) : tr("The requests and the times of this turn were not recorded.");
        return new Section(title, List.of(new Block.Paragraph(head), new Block.Run(entries)));
    }
}
