package freyalab.cli.serve;

import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.session.Session;
import freyalab.session.SessionInfo;
import freyalab.session.SessionStore;
import freyalab.session.StoredSession;
import freyalab.support.FreyaException;
import freyalab.tool.ToolStatus.State;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads stored sessions without locking them, so that an open page never blocks {@code ./lab chat}. */
final class SessionReader {
    /** Finding a title reads the whole session, so older sessions are listed by id only. */
    private static final int TITLES = 20;

    private SessionReader() {}

    static JsonNode list(SessionStore store) {
        ObjectNode answer = Events.object();
        var sessions = answer.putArray("sessions");
        for (SessionInfo info : store.list()) {
            String title = sessions.size() < TITLES ? title(store, info.id()) : "";
            sessions.addObject()
                    .put("id", info.id())
                    .put("title", title)
                    .put("modified", info.modified().toString());
        }
        return answer;
    }

    private static String title(SessionStore store, String id) {
        try {
            return transcript(store, id).stream()
                    .findFirst()
                    .map(first -> Text.shorten(first.content(), 80))
                    .orElse("");
        } catch (FreyaException damaged) {
            return "(cannot be read)";
        }
    }

    static List<Message> transcript(SessionStore store, String id) {
        return store.read(id).map(StoredSession::transcript).orElse(List.of());
    }

    /** A copy in memory, for what needs an open session but changes nothing. */
    static Session copy(SessionStore store, String id) {
        Optional<StoredSession> original = store.read(id);
        Session copy = SessionStore.inMemory().open(id);
        original.ifPresent(stored -> {
            stored.transcript().forEach(copy::append);
            copy.compact(copy.history(), stored.snapshot());
            copy.update(blank -> stored.state());
        });
        return copy;
    }

    /** As the user saw it when it happened: no thought, argument or result. */
    static Optional<ObjectNode> asChatEvent(Message message) {
        if (message instanceof ToolMessage result) {
            return Optional.of(toolEvent(
                    result.callId(), result.name(), State.valueOf(result.state().name())));
        }
        if (message instanceof UserMessage) {
            return Optional.of(Events.of("user").put("text", message.content()));
        }
        return message instanceof AssistantMessage && !message.content().isEmpty()
                ? Optional.of(Events.of("text").put("text", message.content()))
                : Optional.empty();
    }

    static ObjectNode toolEvent(String id, String name, State state) {
        return Events.of("tool").put("id", id).put("name", name).put("status", state.id());
    }
}
