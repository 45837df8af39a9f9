//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.ch04.callassembly.CallAssemblyLab;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Chunks;
import freyalab.kit.text.Table;
import freyalab.provider.CallAssembler;
import freyalab.provider.ToolCallFragment;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@NullMarked
@Command(description = "Streams two tool calls in fragments, as three servers would, and puts them together again.")
public class RawPackets extends Experiment {
    private static final List<String> ARGUMENTS = List.of("{\"path\":\"tides.txt\"}", "{\"path\":\"winds.txt\"}");
    private static final List<String> MEANT =
            ARGUMENTS.stream().map(arguments -> "read_file(" + arguments + ")").toList();

    @Option(names = "--piece", description = "The characters of arguments in one fragment (default: 10).")
    int piece = 10;

    /** The calls that a version has after each packet, and whether they end as the model meant them. */
    record Run(String version, List<List<String>> calls, boolean intact) {}

    record Server(String name, List<String> packets, List<Run> runs) {}

    public static void main(String[] args) {
        launch(new RawPackets(), args);
    }

    @Override
    protected void run(Report report) {
        require(piece >= 1 && piece <= 20, "--piece takes 1 to 20");
        List<Server> servers =
                List.of(server("one by one", false, 1), server("in turns", true, 1), server("same index", false, 0));
        report.data("meant", MEANT);
        report.data("servers", servers);

        report.line("A scripted model calls %s.", String.join(" and ", MEANT));
        for (Server server : servers) {
            report.heading("The server \"" + server.name() + "\" sends these items of delta.tool_calls");
            server.packets().forEach(packet -> report.line("%s", packet));
            var table = new Table("version", "result", "calls");
            for (Run run : server.runs()) {
                List<String> last = run.calls().get(run.calls().size() - 1);
                table.row(run.version(), run.intact() ? "intact" : "corrupt", String.join(" ", last));
            }
            report.table(table);
        }
        report.next("./lab run RawPackets --piece 4", "./lab start call-assembly");
    }

    private Server server(String name, boolean inTurns, int secondIndex) {
        List<ToolCallFragment> first = fragments(0, "call_a", ARGUMENTS.get(0));
        List<ToolCallFragment> second = fragments(secondIndex, "call_b", ARGUMENTS.get(1));
        var sent = new ArrayList<>(first);
        for (int i = 0; i < second.size(); i++) {
            sent.add(inTurns ? 2 * i + 1 : sent.size(), second.get(i));
        }
        var runs = new ArrayList<Run>();
        for (Version<CallAssembler> version : versionsWith(CallAssemblyLab.LAB, "TrustsTheIndex")) {
            List<List<String>> calls = IntStream.rangeClosed(1, sent.size())
                    .mapToObj(count -> assemble(version.create(), sent.subList(0, count)))
                    .toList();
            runs.add(new Run(version.name(), calls, calls.get(sent.size() - 1).equals(MEANT)));
        }
        return new Server(name, sent.stream().map(RawPackets::packet).toList(), runs);
    }

    private List<ToolCallFragment> fragments(int index, String id, String arguments) {
        var fragments = new ArrayList<>(List.of(new ToolCallFragment(index, id, "read_file", "", "")));
        for (String part : Chunks.of(arguments, Chunks.every(piece, arguments.length()))) {
            fragments.add(new ToolCallFragment(index, "", "", part, ""));
        }
        return fragments;
    }

    /** Each assembler gets copies, because it may keep and change a fragment. */
    private static List<String> assemble(CallAssembler assembler, List<ToolCallFragment> fragments) {
        fragments.forEach(f -> assembler.add(new ToolCallFragment(f.index, f.id, f.name, f.arguments, f.signature)));
        return assembler.finish().stream()
                .map(call -> call.name() + "(" + call.arguments() + ")")
                .toList();
    }

    private static String packet(ToolCallFragment fragment) {
        ObjectNode item = Json.MAPPER.createObjectNode().put("index", fragment.index);
        if (!fragment.name.isEmpty()) {
            item.put("id", fragment.id).putObject("function").put("name", fragment.name);
        }
        item.withObjectProperty("function").put("arguments", fragment.arguments);
        return item.toString();
    }
}
