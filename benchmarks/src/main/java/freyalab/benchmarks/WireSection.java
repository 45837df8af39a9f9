package freyalab.benchmarks;

import freyalab.Parts;
import freyalab.benchmarks.wire.Client;
import freyalab.benchmarks.wire.FreyaClient;
import freyalab.benchmarks.wire.LangChain4jClient;
import freyalab.benchmarks.wire.OpenAiJavaClient;
import freyalab.benchmarks.wire.WireCase;
import freyalab.benchmarks.wire.WireCase.Verdict;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Scores the clients on what servers really send. */
final class WireSection implements Section {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final Duration HANG_LIMIT = TIMEOUT.multipliedBy(2);

    private record Column(String heading, List<Verdict> verdicts) {
        int right() {
            return Collections.frequency(verdicts, Verdict.RIGHT);
        }
    }

    private final List<WireCase> cases = WireCase.streamAndTools();

    @Override
    public String name() {
        return "wire-cases";
    }

    @Override
    public String run(List<String> chosen) throws IOException, InterruptedException {
        System.err.println("running wire-cases ...");
        Column ours = score("Freya Lab", url -> new FreyaClient(url, TIMEOUT, Parts.defaults()));
        if (ours.right() < cases.size()) {
            throw new FreyaException("the reference got a wire case wrong:\n" + table(List.of(ours)));
        }
        Table table = table(List.of(
                ours,
                score(Peers.LANGCHAIN4J, url -> LangChain4jClient.openAi(url, TIMEOUT)),
                score(Peers.OPENAI_JAVA, url -> new OpenAiJavaClient(url, TIMEOUT))));
        return Text.format("""
                Wire cases of the groups stream and tools, over loopback
                %s
                  Default settings but for a time-out of %d s; openai-java with its ChatCompletionAccumulator.
                  "hangs": no outcome in %d s. Any error counts where one is due, and blank arguments as {}.\
                """, table, TIMEOUT.toSeconds(), HANG_LIMIT.toSeconds());
    }

    private Column score(String heading, Function<String, Client> clients) throws IOException, InterruptedException {
        // Untimed, so that loading a library's classes on a busy machine is not taken for a hang.
        cases.get(0).run(clients, Duration.ofMinutes(1));
        var verdicts = new ArrayList<Verdict>();
        for (WireCase wireCase : cases) {
            verdicts.add(wireCase.run(clients, HANG_LIMIT));
        }
        return new Column(heading, verdicts);
    }

    private Table table(List<Column> columns) {
        var table = new Table().row(row("case", columns, Column::heading));
        for (WireCase wireCase : cases) {
            int index = cases.indexOf(wireCase);
            table.row(row(wireCase.id(), columns, column -> column.verdicts().get(index)));
        }
        return table.row(row("right, of " + cases.size(), columns, Column::right));
    }

    private static List<Object> row(String label, List<Column> columns, Function<Column, Object> cell) {
        var row = new ArrayList<Object>(List.of(label));
        columns.forEach(column -> row.add(cell.apply(column)));
        return row;
    }
}
