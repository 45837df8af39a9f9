package freyalab.cli.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.lab.Invariant;
import freyalab.message.Message;
import freyalab.message.ToolMessage;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Lists the messages that the user saw accepted. After each start, checks that the session's file has them. */
final class DiskObserver {
    /** @param mark a result's call id, or another message's text */
    private record StoredMessage(String role, String mark) {}

    private final RunLog log;
    private final List<StoredMessage> acknowledged = new ArrayList<>();

    DiskObserver(RunLog log) {
        this.log = log;
    }

    void acknowledge(String role, String mark) {
        acknowledged.add(new StoredMessage(role, mark));
    }

    void check(byte[] file, List<Message> transcript) {
        requireAll(
                "the session's file",
                new String(file, UTF_8)
                        .lines()
                        .map(Json.MAPPER::readTree)
                        .filter(line -> line.path("type").asString().equals("message"))
                        .map(DiskObserver::stored)
                        .toList());
        requireAll(
                "the reopened session",
                transcript.stream().map(DiskObserver::stored).toList());
    }

    private void requireAll(String place, List<StoredMessage> found) {
        List<StoredMessage> rest = found;
        for (StoredMessage stored : acknowledged) {
            int index = rest.indexOf(stored);
            if (index < 0) {
                log.broken(
                        Invariant.NOTHING_LOST,
                        place + " lacks the " + stored.role() + " message " + RunLog.quote(stored.mark()));
                return;
            }
            rest = rest.subList(index + 1, rest.size());
        }
    }

    private static StoredMessage stored(JsonNode line) {
        String role = line.path("role").asString();
        return new StoredMessage(
                role, line.path(role.equals("tool") ? "callId" : "content").asString());
    }

    private static StoredMessage stored(Message message) {
        return new StoredMessage(
                message.role(), message instanceof ToolMessage result ? result.callId() : message.content());
    }
}
