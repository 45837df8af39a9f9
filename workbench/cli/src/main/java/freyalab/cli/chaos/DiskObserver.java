package freyalab.cli.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.message.Message;
import freyalab.message.ToolMessage;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Lists what the user has reason to think is safe, and after each start looks for it in the file's own bytes. */
final class DiskObserver {
    /** @param mark a result's call id, or another message's text */
    private record Receipt(String role, String mark) {}

    private final Journal journal;
    private final List<Receipt> acknowledged = new ArrayList<>();

    DiskObserver(Journal journal) {
        this.journal = journal;
    }

    void acknowledge(String role, String mark) {
        acknowledged.add(new Receipt(role, mark));
    }

    void check(byte[] file, List<Message> transcript) {
        requireAll(
                "the session's file",
                new String(file, UTF_8)
                        .lines()
                        .map(Json.MAPPER::readTree)
                        .filter(line -> line.path("type").asString().equals("message"))
                        .map(DiskObserver::receipt)
                        .toList());
        requireAll(
                "the reopened session",
                transcript.stream().map(DiskObserver::receipt).toList());
    }

    private void requireAll(String place, List<Receipt> found) {
        List<Receipt> rest = found;
        for (Receipt receipt : acknowledged) {
            int index = rest.indexOf(receipt);
            if (index < 0) {
                journal.broken(
                        Invariant.NOTHING_LOST,
                        place + " lacks the " + receipt.role() + " message " + Journal.quote(receipt.mark()));
                return;
            }
            rest = rest.subList(index + 1, rest.size());
        }
    }

    private static Receipt receipt(JsonNode line) {
        String role = line.path("role").asString();
        return new Receipt(
                role, line.path(role.equals("tool") ? "callId" : "content").asString());
    }

    private static Receipt receipt(Message message) {
        return new Receipt(message.role(), message instanceof ToolMessage result ? result.callId() : message.content());
    }
}
