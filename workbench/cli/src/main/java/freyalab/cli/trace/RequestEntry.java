package freyalab.cli.trace;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.UsageText;
import freyalab.cli.share.Entry;
import freyalab.cli.share.Entry.Kind;
import freyalab.cli.share.Field;
import freyalab.kit.text.Text;
import freyalab.message.Usage;
import java.util.List;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;

/** A stored request, as an entry of a page. */
final class RequestEntry {
    private RequestEntry() {}

    static Entry of(int number, JsonNode event, List<String> body) {
        String model = event.path("model").asString("");
        String title = event.path("shown").asBoolean(true)
                ? tr("Request %d to %s", number, model)
                : tr("Request %d to %s, for the agent's own use", number, model);
        var note = new StringJoiner(" · ");
        note.add(event.has("status") ? "HTTP " + event.path("status").asInt(0) : tr("no response"));
        note.add(event.path("outcome").asString(""));
        note.add(time(event.path("millis").asLong(0)));
        if (event.has("usage")) {
            note.add(UsageText.tokens(usage(event)));
        }
        return Entry.of(event.has("error") ? Kind.FAILURE : Kind.REQUEST, title)
                .withNote(note.toString())
                .with("", event.path("error").asString(""))
                .with(new Field(tr("As sent to %s", event.path("url").asString("")), body, true))
                .with(Field.folded(
                        tr("The reply, which the user did not see"),
                        event.path("reply").asString("")));
    }

    static Usage usage(JsonNode event) {
        JsonNode usage = event.path("usage");
        return new Usage(
                usage.path("prompt").asLong(0),
                usage.path("completion").asLong(0),
                usage.path("cached").asLong(0),
                usage.path("cacheWrites").asLong(0));
    }

    static String time(long millis) {
        return millis < 1000 ? millis + " ms" : Text.format("%,.1f s", millis / 1000.0);
    }
}
