package freyalab.cli;

import freyalab.cli.agent.AgentCommands;
import freyalab.cli.chaos.ChaosCommand;
import freyalab.cli.learn.LearnerCommands;
import freyalab.cli.serve.ServeCommand;
import freyalab.cli.teach.TeacherCommands;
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
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Picks the subcommand, and turns whatever it throws into one line and an exit code. A subcommand is a picocli
 * {@code @Command} that implements {@code Callable<Integer>} or {@code Runnable}; it gets {@code --help} from here.
 */
public final class Main {
    /** In the order of the help. */
    private static final List<Class<?>> COMMANDS = Stream.of(
                    LearnerCommands.ALL,
                    List.<Class<?>>of(ChaosCommand.class, ServeCommand.class),
                    AgentCommands.ALL,
                    TeacherCommands.ALL)
            .flatMap(List::stream)
            .toList();

    private Main() {}

    public static void main(String[] args) {
        Streams.useUtf8();
        System.exit(execute(args));
    }

    /**
     * Returns the exit code: 0 for success, 1 if the work failed, 2 for wrong usage, 130 if aborted, 141 if the work
     * stopped because nobody reads its output.
     */
    public static int execute(String... args) {
        try {
            Streams.requireIntact(args);
            int exitCode = dispatch(args);
            StandardOutput.requireWritten();
            return exitCode;
        } catch (ExecutionException e) {
            return report(Objects.requireNonNullElse(e.getCause(), e));
        } catch (RuntimeException | Error e) {
            return report(e);
        }
    }

    private static int dispatch(String[] args) {
        if (args.length == 0) {
            return run("list");
        }
        return switch (args[0]) {
            case "-h", "--help", "help" -> args.length > 1 ? run(args[1], "--help") : help();
            case "--version" -> version();
            case "--json" -> run("list", args);
            default -> run(args[0], Arrays.copyOfRange(args, 1, args.length));
        };
    }

    /** Builds the model of this one command alone, because picocli's reflection is most of the start-up time. */
    private static int run(String name, String... args) {
        if (name.startsWith("-")) {
            throw new UsageException(FlagErrors.unknown(name) + " (the command comes first; see ./lab --help)");
        }
        var command = new CommandLine(Names.pick("command", name, COMMANDS, Main::nameOf));
        CommandSpec spec = command.getCommandSpec();
        spec.name("lab " + spec.name());
        if (spec.findOption("--help") == null) {
            spec.addOption(OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description("Show this help.")
                    .build());
        }
        command.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
        // Otherwise "--model --api-key=KEY" would make the key a model's name. "--session=-x" is beyond doubt.
        command.setUnmatchedOptionsAllowedAsOptionParameters(
                Arrays.stream(args).anyMatch(arg -> arg.matches("(?s)--[\\w-]+=-.*")));
        command.setOut(new PrintWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8), true));
        return new CommandLine.RunLast().execute(command.parseArgs(args));
    }

    private static int version() {
        System.out.println("Freya Lab " + LabJar.version());
        return 0;
    }

    private static int help() {
        System.out.println("Usage: ./lab [COMMAND] [--help]\n       ./lab --version\n");
        for (Class<?> type : COMMANDS) {
            System.out.println(Text.format(
                    "  %-9s %s", nameOf(type), type.getAnnotation(Command.class).description()[0]));
        }
        System.out.println("\nWith no command, ./lab shows the course and your next step.");
        return 0;
    }

    private static String nameOf(Class<?> command) {
        return command.getAnnotation(Command.class).name();
    }

    private static int report(Throwable thrown) {
        if (thrown instanceof ParameterException e) {
            String command = e.getCommandLine().getCommandSpec().qualifiedName();
            return fail(FlagErrors.describe(e) + " (see ./" + command + " --help)", 2);
        }
        if (thrown instanceof CancelledException || thrown instanceof InterruptedException) {
            return fail("aborted", 130);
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
                    "cannot read or write " + thrown.getMessage() + " ("
                            + thrown.getClass().getSimpleName() + ")",
                    1);
        }
        return fail("unexpected " + thrown + Text.place(thrown.getStackTrace()), 1);
    }

    private static int fail(String message, int exitCode) {
        System.err.println("lab: " + Text.plain(message));
        return exitCode;
    }
}
