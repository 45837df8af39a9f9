package freyalab.cli;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.agent.AgentCommands;
import freyalab.cli.audit.AuditCommand;
import freyalab.cli.chaos.ChaosCommand;
import freyalab.cli.course.FolderNames;
import freyalab.cli.course.HandoutCommand;
import freyalab.cli.course.InitCommand;
import freyalab.cli.course.UpgradeCommand;
import freyalab.cli.grade.GradeCommand;
import freyalab.cli.grade.SubmitCommand;
import freyalab.cli.learn.LearnerCommands;
import freyalab.cli.serve.ServeCommand;
import freyalab.kit.text.ClosedPipeException;
import freyalab.kit.text.FlagErrors;
import freyalab.kit.text.StandardOutput;
import freyalab.kit.text.Streams;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.support.CancelledException;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Picks the subcommand, and turns whatever it throws into one line and an exit code. A subcommand is a picocli
 * {@code @Command} that implements {@code Callable<Integer>} or {@code Runnable}; it gets {@code --help} from here.
 */
public final class Main {
    /** In the order of the help. */
    private static final List<Class<?>> COMMANDS = Stream.of(
                    LearnerCommands.ALL,
                    List.<Class<?>>of(SubmitCommand.class, ChaosCommand.class, AuditCommand.class, ServeCommand.class),
                    AgentCommands.ALL,
                    List.<Class<?>>of(
                            InitCommand.class, UpgradeCommand.class, HandoutCommand.class, GradeCommand.class))
            .flatMap(List::stream)
            .toList();

    private Main() {}

    public static void main(String[] args) {
        Streams.useUtf8();
        System.exit(execute(args));
    }

    /**
     * Returns the exit code: 0 for success, 1 if the work failed, 2 for wrong usage or no verdict, 130 if aborted,
     * 141 if the work stopped because nobody reads its output.
     */
    public static int execute(String... args) {
        try {
            Streams.requireIntact(args);
            FolderNames.requireUsable(LabJar.path());
            int exitCode = dispatch(List.of(args));
            StandardOutput.requireWritten();
            return exitCode;
        } catch (ExecutionException e) {
            return report(Objects.requireNonNullElse(e.getCause(), e));
        } catch (RuntimeException | Error e) {
            return report(e);
        }
    }

    private static int dispatch(List<String> args) {
        List<String> words = LanguageFlag.take(args);
        if (words.isEmpty() || words.equals(List.of("list"))) {
            // With no option to read, it need not wait for picocli to start.
            LearnerCommands.list();
            return 0;
        }
        String first = words.get(0);
        return switch (first.toLowerCase(Locale.ROOT)) {
            case "-h", "--help", "help" -> words.size() > 1 ? run(words.get(1), List.of("--help")) : help();
            case "--version" -> version();
            case "--json" -> run("list", words);
            // It must see --lang where it stood, to refuse a flag among the words of a prompt.
            case "ask" -> ask(args.subList(args.indexOf(first) + 1, args.size()));
            default -> run(first, words.subList(1, words.size()));
        };
    }

    private static int run(String name, List<String> args) {
        return new CommandLine.RunLast().execute(parse(name, args));
    }

    private static int ask(List<String> args) {
        IntSupplier command = Preload.during(() -> AgentCommands.plainAsk(args).orElseGet(() -> {
            ParseResult parsed = parse("ask", args);
            return () -> new CommandLine.RunLast().execute(parsed);
        }));
        return command.getAsInt();
    }

    /** Builds the model of this one command alone, because picocli's reflection is most of the start-up time. */
    private static ParseResult parse(String name, List<String> args) {
        if (name.startsWith("-")) {
            throw new UsageException(tr("%s (the command comes first; see ./lab --help)", FlagErrors.unknown(name)));
        }
        var command = new CommandLine(Names.pick("command", name, COMMANDS, Main::nameOf));
        CommandSpec spec = command.getCommandSpec();
        spec.name("lab " + spec.name());
        Help.addCommonOptions(spec);
        command.registerConverter(Path.class, Main::path);
        command.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
        // Otherwise "--model --api-key=KEY" would make the key a model's name. "--session=-x" is beyond doubt.
        command.setUnmatchedOptionsAllowedAsOptionParameters(
                args.stream().anyMatch(arg -> arg.matches("(?s)--[\\w-]+=-.*")));
        command.setOut(new PrintWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8), true));
        ParseResult parsed = command.parseArgs(args.toArray(String[]::new));
        if (parsed.isUsageHelpRequested()) {
            Help.translate(spec);
        }
        return parsed;
    }

    /** No shell expands the tilde in {@code --html=~/page.html}, and it must not become a folder of that name. */
    private static Path path(String typed) {
        return typed.matches("(?s)~([/\\\\].*)?")
                ? Path.of(System.getProperty("user.home"), typed.substring(1))
                : Path.of(typed);
    }

    private static int version() {
        System.out.println("Freya Lab " + LabJar.version());
        return 0;
    }

    private static int help() {
        System.out.println(Help.overview(COMMANDS));
        return 0;
    }

    private static String nameOf(Class<?> command) {
        return command.getAnnotation(Command.class).name();
    }

    private static int report(Throwable thrown) {
        if (thrown instanceof ParameterException e) {
            String command = e.getCommandLine().getCommandSpec().qualifiedName();
            return fail(tr("%s (see ./%s --help)", FlagErrors.describe(e), command), 2);
        }
        if (thrown instanceof CancelledException || thrown instanceof InterruptedException) {
            return fail(tr("aborted"), 130);
        }
        if (thrown instanceof ClosedPipeException) {
            return 141;
        }
        if (thrown instanceof FreyaException) {
            return fail(String.valueOf(thrown.getMessage()), thrown instanceof UsageException ? 2 : 1);
        }
        if (thrown instanceof UncheckedIOException && thrown.getCause() != null) {
            return report(thrown.getCause());
        }
        if (thrown instanceof IOException) {
            return fail(
                    tr(
                            "cannot read or write %s (%s)",
                            String.valueOf(thrown.getMessage()),
                            thrown.getClass().getSimpleName()),
                    1);
        }
        return fail(tr("unexpected %s", thrown + Text.place(thrown.getStackTrace())), 1);
    }

    private static int fail(String message, int exitCode) {
        System.err.println("lab: " + Text.plain(message));
        return exitCode;
    }
}
