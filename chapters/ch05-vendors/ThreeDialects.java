//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.ch05.dialects.Column;
import freyalab.config.Endpoint.Protocol;
import freyalab.kit.agent.InMemoryAgent;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.text.Table;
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
import java.util.stream.IntStream;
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
            requests.forEach((protocol, body) -> columns.add(Column.of(protocol, body, part.getValue())));
            parts.add(new Part(part.getKey(), columns));
            report.heading("The " + part.getKey() + ", in the request to a scripted server");
            var table = new Table(requests.keySet().toArray(String[]::new));
            int height = columns.stream().mapToInt(Column::height).max().orElse(0);
            IntStream.range(0, height)
                    .forEach(row -> table.row(
                            columns.stream().map(column -> column.line(row)).toList()));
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
}
