package freyalab.benchmarks;

import freyalab.kit.text.Streams;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.Work;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/run}. Progress goes to stderr and the tables to stdout. */
@Command(
        name = "benchmarks/run",
        description = "Measures the reference, and prints ratios from this run beside their targets.",
        footer = "%nExit 1 means that a benchmark failed or gave a wrong result. A missed target is only marked.")
public final class Main implements Callable<Integer> {
    @Parameters(
            paramLabel = "NAME",
            description =
                    "Any part of: end-to-end (or one stream, such as deepseek), labs (or one, such as thought-filter), growth, memory, wire-cases. "
                            + "Without a name, all of them. Each on its own: "
                            + "loop times start-up and the learner's loop, "
                            + "and class times marking.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--mine", description = "Add your versions from work/. Without a name, runs only the labs.")
    private boolean mine;

    @Option(names = "--smoke", description = "Check that everything runs and agrees, and print no times.")
    private boolean smoke;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        Streams.useUtf8();
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        try {
            run();
            return 0;
        } catch (FreyaException e) {
            System.err.println("benchmarks: " + Text.plain(String.valueOf(e.getMessage())));
            return e instanceof UsageException ? 2 : 1;
        }
    }

    private void run() throws IOException, InterruptedException {
        Path logs = Files.createDirectories(Path.of(System.getProperty("freya.root", "."), "benchmarks/target/jmh"));
        var jmh = new Jmh(smoke, logs);
        var labs = new LabSection(jmh, Work.current(), mine);
        List<Section> sections = List.of(
                new EndToEndSection(jmh), labs, new GrowthSection(jmh), new MemorySection(smoke), new WireSection());
        var selection = new Selection(mine && names.isEmpty() ? List.of(labs.name()) : names);
        selection.requireKnown(sections);
        if (mine) {
            labs.requireWork(selection.of(labs));
        }

        var report = new ArrayList<>(List.of(machine()));
        for (Section section : sections) {
            List<String> chosen = selection.of(section);
            if (!chosen.isEmpty()) {
                String table = section.run(chosen);
                report.add(smoke ? "ran and agreed: " + String.join(", ", chosen) : "\n" + table);
            }
        }
        report.forEach(System.out::println);
    }

    private static String machine() {
        var system = ManagementFactory.getOperatingSystemMXBean();
        return Text.format(
                "Java %s, %s %s, %d cores, load average %.1f at the start",
                Runtime.version(),
                system.getName(),
                system.getArch(),
                system.getAvailableProcessors(),
                system.getSystemLoadAverage());
    }
}
