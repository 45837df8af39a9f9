//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import freyalab.ch05.parallelcalls.ParallelCallsLab;
import freyalab.ch05.parallelcalls.TimedCalls;
import freyalab.ch05.parallelcalls.TimedCalls.Planned;
import freyalab.config.Endpoint.Protocol;
import freyalab.kit.agent.InMemoryAgent;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Table;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.tool.CallOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Runs a slow and a quick call of one tool, and asks a vendor that pairs results by position.")
public class ParallelRace extends Experiment {
    private static final int SECOND = 50;
    private static final String UNSIGNED = "skip_thought_signature_validator";

    // Ids that start like this were made by the agent, so it does not send them to Gemini.
    private static final ToolCall OSLO = new ToolCall("freya_0", "weather", "{\"city\":\"Oslo\"}", UNSIGNED);
    private static final ToolCall CAIRO = new ToolCall("freya_1", "weather", "{\"city\":\"Cairo\"}");

    @Option(names = "--first", description = "The milliseconds of the first call, 0 to 60000 (default: 1000).")
    int first = 1000;

    /** @param oslo the result that the vendor took for that city's */
    record Run(String version, List<TimedCalls.Span> spans, int millis, String oslo, String cairo, boolean swapped) {}

    record Race(int first, List<Run> runs) {}

    public static void main(String[] args) {
        launch(new ParallelRace(), args);
    }

    @Override
    protected void run(Report report) {
        require(first >= 0 && first <= 60_000, "--first takes 0 to 60000");
        List<Version<CallOrder>> versions = versionsWith(ParallelCallsLab.LAB, "OneAfterAnother");
        List<Integer> times =
                Stream.of(20, 40, 60, 200, 1000, first).distinct().sorted().toList();
        List<Race> races = times.stream()
                .map(time -> new Race(
                        time,
                        versions.stream().map(version -> race(version, time)).toList()))
                .toList();
        List<Run> shown = races.get(times.indexOf(first)).runs();
        report.data("first", first);
        report.data("second", SECOND);
        report.data("runs", shown);
        report.data("races", races);

        report.line("weather(Oslo) gives snow after %,d ms, and weather(Cairo) gives sun after %d ms.", first, SECOND);
        report.line("Time is virtual. The vendor is scripted: it speaks Gemini's protocol, and gets no call ids.");
        report.heading("What the model reads");
        var table = new Table().row("version", "took", "Oslo", "Cairo", "answers");
        shown.forEach(run -> table.row(
                run.version(), run.millis() + " ms", run.oslo(), run.cairo(), run.swapped() ? "swapped" : "right"));
        report.table(table);
        report.next("./lab run ParallelRace --first 20", "./lab start parallel-calls");
    }

    private static Run race(Version<CallOrder> version, int first) {
        var calls = new TimedCalls(List.of(
                new Planned(OSLO, first, false, false, "snow"), new Planned(CAIRO, SECOND, false, false, "sun")));
        version.create(CallOrder.MAX_RUNNING).run(calls);

        var history = new ArrayList<Message>();
        history.add(new UserMessage("How is the weather in Oslo and in Cairo?"));
        history.add(new AssistantMessage("", List.of(OSLO, CAIRO)));
        calls.stored().forEach(result -> history.add(result.message()));

        // Through the client alone, because the agent's proxy would put the results back in order.
        var agent = new InMemoryAgent(request -> new AssistantMessage("OK"));
        agent.send(agent.provider().recording().model(Protocol.GEMINI), new Request(history, List.of(), Map.of()));
        List<Message> read = agent.provider().requests().get(0).messages();
        String oslo = resultOfCall(0, read);
        return new Run(version.name(), calls.spans(), calls.now(), oslo, resultOfCall(1, read), !oslo.equals("snow"));
    }

    private static String resultOfCall(int index, List<Message> read) {
        String id = ((AssistantMessage) read.get(1)).toolCalls().get(index).id();
        return read.stream()
                .filter(message ->
                        message instanceof ToolMessage result && result.callId().equals(id))
                .findFirst()
                .orElseThrow()
                .content();
    }
}
