//SOURCES ../../workbench/kit/Kit.java

import freyalab.config.Endpoint.Protocol;
import freyalab.kit.agent.InMemoryAgent;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.provider.Transport;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@NullMarked
@Command(description = "Holds one conversation in three vendors' protocols, and shows the requests side by side.")
public class ThreeDialects extends Experiment {
    private static final List<ToolSpec> TOOLS = List.of(new ToolSpec("tide", "High tide.", "{\"type\":\"object\"}"));
    private static final AssistantMessage REPLY = new AssistantMessage(
            "",
            "Two ports.",
            List.of(new ToolCall("a", "tide", "{\"at\":\"Oslo\"}"), new ToolCall("b", "tide", "{\"at\":\"Bern\"}")),
            null);

    /** Each part of the conversation, and a pattern for the words that only it has. */
    private static final List<Map.Entry<String, String>> PARTS = List.of(
            Map.entry("system text", "Be brief"),
            Map.entry("question", "When"),
            Map.entry("calls", "Oslo"),
            Map.entry("results", "At six|No sea"));

    /** @param messages how many of the request's messages the part takes; 0 if it has a field of its own */
    record Column(String protocol, int messages, List<String> lines) {}

    record Part(String name, List<Column> columns) {}

    public static void main(String[] args) {
        launch(new ThreeDialects(), args);
    }

    @Override
    protected void run(Report report) {
        var requests = new LinkedHashMap<String, JsonNode>();
        Protocol.BUILT_IN.forEach(protocol -> requests.put(protocol.id(), secondRequest(protocol)));
        var parts = new ArrayList<Part>();
        for (var part : PARTS) {
            var columns = new ArrayList<Column>();
            requests.forEach((protocol, body) -> columns.add(column(protocol, body, ".*(" + part.getValue() + ").*")));
            parts.add(new Part(part.getKey(), columns));
            report.heading("The " + part.getKey() + ", in the request to a scripted server");
            var table = new Table(requests.keySet().toArray(String[]::new));
            for (int i = 0;
                    i
                            < columns.stream()
                                    .mapToInt(column -> column.lines().size())
                                    .max()
                                    .orElse(0);
                    i++) {
                int row = i;
                table.row(columns.stream()
                        .map(Column::lines)
                        .map(lines -> row < lines.size() ? lines.get(row) : "")
                        .toList());
            }
            report.table(table);
        }
        report.data("parts", parts);
        report.data("requests", requests);
        report.next("./lab run ThreeDialects --json", "./lab start vendor-switch");
    }

    /** The model thinks and calls a tool twice. The request after that has its reply, and both results. */
    private static JsonNode secondRequest(Protocol protocol) {
        var sent = new ArrayList<JsonNode>();
        var agent = new InMemoryAgent(request -> REPLY)
                .wrap(Transport.SLOT, server -> (uri, headers, body, timeout, stop) -> {
                    sent.add(Json.MAPPER.readTree(body));
                    return server.post(uri, headers, body, timeout, stop);
                });
        var model = agent.provider().model(protocol);
        var history = new ArrayList<Message>(List.of(new SystemMessage("Be brief."), new UserMessage("When?")));
        history.add(agent.send(model, new Request(history, TOOLS, Map.of())).message());
        history.add(new ToolMessage("a", "tide", "At six"));
        history.add(new ToolMessage("b", "tide", "No sea", ToolMessage.State.FAILED));
        agent.send(model, new Request(history, TOOLS, Map.of()));
        return sent.get(1);
    }

    private static Column column(String protocol, JsonNode body, String words) {
        var lines = new ArrayList<String>();
        int messages = 0;
        for (var field : body.properties()) {
            List<JsonNode> found = field.getValue()
                    .valueStream()
                    .filter(item -> item.toString().matches(words))
                    .toList();
            if (field.getValue().path(0).has("role")) {
                found.forEach(message -> outline("", message, "", lines));
                messages += found.size();
            } else if (!found.isEmpty()) {
                outline(field.getKey(), field.getValue(), "", lines);
            }
        }
        return new Column(protocol, messages, lines);
    }

    /** JSON without its brackets, so that three columns fit. A dash begins each item of a list. */
    private static void outline(String name, JsonNode json, String indent, List<String> lines) {
        if (!name.isEmpty()) {
            lines.add(Text.shorten(indent + name + ":" + (json.isContainer() ? "" : " " + json), 30));
        }
        int first = lines.size();
        json.properties()
                .forEach(field ->
                        outline(field.getKey(), field.getValue(), indent + (name.isEmpty() ? "  " : " "), lines));
        if (json.isArray()) {
            json.forEach(item -> outline("", item, indent, lines));
        } else if (name.isEmpty()) {
            lines.set(first, indent + "-" + lines.get(first).substring(indent.length() + 1));
        }
    }
}
