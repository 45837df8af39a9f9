package freyalab.kit.experiment;

import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.text.FlagErrors;
import freyalab.kit.text.StandardOutput;
import freyalab.kit.text.Streams;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.Work;
import freyalab.support.FreyaException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** One run of real code that shows a fault. A subclass adds its own picocli options and fills in the report. */
public abstract class Experiment {
    @Option(names = "--json", description = "Print the run as data.")
    boolean json;

    @Option(names = "--with-text", description = "With --json, add this run's text as the field \"printed\".")
    boolean withText;

    @Option(names = "--mine", description = "Add your own version from work/ to the comparison.")
    boolean mine;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private final Map<Lab<?>, List<? extends Version<?>>> compared = new HashMap<>();

    protected abstract void run(Report report) throws Exception;

    /** The versions to run side by side: naive, the learner's if asked for, and reference. */
    @SuppressWarnings("unchecked")
    protected final <S> List<Version<S>> versions(Lab<S> lab) {
        return (List<Version<S>>) compared.computeIfAbsent(lab, unused -> load(lab));
    }

    /** The same, with the near miss of that name after the naive version. */
    protected final <S> List<Version<S>> versionsWith(Lab<S> lab, String nearMiss) {
        var versions = new ArrayList<>(versions(lab));
        versions.add(
                1,
                lab.versions().stream()
                        .filter(version -> version.name().equals(nearMiss))
                        .findFirst()
                        .orElseThrow());
        return versions;
    }

    private <S> List<Version<S>> load(Lab<S> lab) {
        Work work = Work.current();
        if (!mine || !work.started(lab)) {
            return List.of(lab.naive(), lab.reference());
        }
        return List.of(lab.naive(), new LearnerCompiler().load(lab, work.file(lab)), lab.reference());
    }

    /** Refuses an option's value with a clear error unless the condition holds. */
    protected static void require(boolean condition, String message) {
        if (!condition) {
            throw new UsageException(message);
        }
    }

    /** The whole of an experiment's {@code main}. */
    protected static void launch(Experiment experiment, String[] args) {
        Streams.useUtf8();
        System.exit(experiment.execute(args));
    }

    /** Runs it, and returns the exit code. */
    public final int execute(String... args) {
        return execute(System.out, args);
    }

    /** The same, with the report printed to this stream. */
    public final int execute(PrintStream out, String... args) {
        String name = getClass().getSimpleName();
        try {
            Streams.requireIntact(args);
            var command = new CommandLine(this).setCommandName(name).setExpandAtFiles(false);
            command.setCaseInsensitiveEnumValuesAllowed(true).parseArgs(args);
            if (help) {
                command.usage(new PrintWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), true));
                return 0;
            }
            require(json || !withText, "--with-text goes with --json");
            var report = new Report(out, json, commandFor(name, args));
            run(report);
            report.end(withText);
            StandardOutput.requireWritten();
            return mine && !comparedMine() ? fail(name, whyNotMine(), 2) : 0;
        } catch (ParameterException e) {
            return fail(name, FlagErrors.describe(e) + " (see --help)", 2);
        } catch (UsageException e) {
            return fail(name, String.valueOf(e.getMessage()), 2);
        } catch (FreyaException e) {
            return fail(name, String.valueOf(e.getMessage()), 1);
        } catch (Exception e) {
            return fail(name, e + (mine ? " (./lab check shows what your version does wrong)" : ""), 1);
        }
    }

    /** Without the options that choose the format, so that the text is the same in each format. */
    private static String commandFor(String name, String[] args) {
        return Stream.of(args)
                .filter(arg -> !arg.equals("--json") && !arg.equals("--with-text"))
                .collect(Collectors.joining(" ", "./lab run " + name + " ", ""));
    }

    private boolean comparedMine() {
        return compared.values().stream().flatMap(List::stream).anyMatch(v -> v.role() == Version.Role.MINE);
    }

    private String whyNotMine() {
        return compared.keySet().stream()
                .map(lab -> "--mine found no version of yours; begin with ./lab start " + lab.name())
                .sorted()
                .findFirst()
                .orElse("--mine changed nothing, as this experiment runs no lab's code");
    }

    private static int fail(String name, String message, int exitCode) {
        System.err.println(name + ": " + Text.plain(message));
        return exitCode;
    }
}
