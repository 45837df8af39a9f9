package freyalab.cli.agent;

import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.session.SessionInfo;
import freyalab.session.SessionStore;
import freyalab.support.FreyaException;
import freyalab.support.Json;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;

/** The stored sessions, last changed first. Each is read on its own, so a damaged one affects no other. */
record SessionList(List<Row> rows) {
    record Row(SessionInfo info, int messages, boolean archived, String opening, Optional<String> error) {}

    static SessionList of(SessionStore store, boolean archivedToo) {
        return new SessionList(store.list().stream()
                .flatMap(info -> row(store, info).stream())
                .filter(row -> archivedToo || !row.archived())
                .toList());
    }

    private static Optional<Row> row(SessionStore store, SessionInfo info) {
        try {
            return store.summary(info)
                    .map(session -> new Row(
                            info,
                            session.messages(),
                            session.archived(),
                            Text.shorten(session.opening(), 40),
                            Optional.empty()));
        } catch (FreyaException e) {
            return Optional.of(new Row(info, 0, false, "", Optional.ofNullable(e.getMessage())));
        }
    }

    void print(boolean json) {
        if (json) {
            System.out.println(JsonLines.safe(toJson()));
        } else if (rows.isEmpty()) {
            System.err.println("No sessions to list. ./lab chat and ./lab ask --session ID start one.");
        } else {
            System.out.println(toTable());
        }
    }

    private ArrayNode toJson() {
        ArrayNode array = Json.MAPPER.createArrayNode();
        for (Row row : rows) {
            var object = array.addObject()
                    .put("id", row.info().id())
                    .put("modified", row.info().modified().toString())
                    .put("bytes", row.info().bytes());
            row.error()
                    .ifPresentOrElse(
                            error -> object.put("error", error),
                            () -> object.put("messages", row.messages()).put("archived", row.archived()));
        }
        return array;
    }

    private Table toTable() {
        var table = new Table("id", "changed", "messages", "begins");
        for (Row row : rows) {
            table.row(
                    row.info().id(),
                    Text.format("%tF %<tR", row.info().modified().atZone(ZoneId.systemDefault())),
                    row.error().isPresent() ? "?" : row.messages(),
                    row.error().orElse((row.archived() ? "(archived) " : "") + row.opening()));
        }
        return table;
    }
}
