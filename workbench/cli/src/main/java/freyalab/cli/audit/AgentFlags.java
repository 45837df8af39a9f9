package freyalab.cli.audit;

import static freyalab.kit.text.Messages.tr;

import freyalab.config.Endpoint.Protocol;
import freyalab.kit.audit.AuditSettings;
import freyalab.kit.text.UsageException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how the agent is run. A picocli mixin. */
final class AgentFlags {
    @Option(
            names = "--tool",
            paramLabel = "NAME",
            description = "A harmless tool of your agent. It is called many times.")
    @Nullable
    String tool;

    @Option(names = "--arguments", paramLabel = "JSON", description = "The arguments for that tool. '{}' is none.")
    @Nullable
    String arguments;

    @Option(names = "--type", paramLabel = "TYPE", description = "The protocol: openai or anthropic. Default: openai.")
    @Nullable
    String type;

    @Option(
            names = "--agent-timeout",
            paramLabel = "SECONDS",
            description = "How long your agent should let a server stay silent. If it waits longer, it fails.")
    @Nullable
    Integer agentTimeout;

    @Option(
            names = "--time-limit",
            paramLabel = "SECONDS",
            description = "How long your agent may run with no request. Default: 30.")
    @Nullable
    Integer timeLimit;

    @Option(
            names = "--keep-env",
            paramLabel = "NAME",
            description = "Pass on this variable, though it looks like a key. May be repeated.")
    List<String> keepEnv = new ArrayList<>();

    @Option(names = "--jobs", paramLabel = "N", description = "Scenarios at the same time. Default: ${DEFAULT-VALUE}.")
    int jobs = AuditSettings.DEFAULT_JOBS;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the words of prompts and answers. Default: 1.")
    long seed = 1;

    AuditSettings settings() {
        if ((tool == null) != (arguments == null)) {
            throw new UsageException(tr("give --tool and --arguments together. For no arguments, write '{}'"));
        }
        return new AuditSettings(
                Protocol.find(Objects.requireNonNullElse(type, "openai"), AuditSettings.PROTOCOLS)
                        .orElseThrow(() -> new UsageException(tr("--type takes openai or anthropic"))),
                tool == null || arguments == null ? null : AuditSettings.Tool.of(tool, arguments),
                agentTimeout == null ? null : Duration.ofSeconds(positive("--agent-timeout", agentTimeout)),
                timeLimit == null
                        ? AuditSettings.DEFAULT_TIME_LIMIT
                        : Duration.ofSeconds(positive("--time-limit", timeLimit)),
                seed,
                positive("--jobs", jobs));
    }

    /** The flags that a repeat needs beside the seed. */
    List<String> asTyped() {
        var words = new ArrayList<String>();
        add(words, "--tool", tool);
        add(words, "--arguments", arguments);
        add(words, "--type", type);
        add(words, "--agent-timeout", agentTimeout);
        add(words, "--time-limit", timeLimit);
        keepEnv.forEach(name -> add(words, "--keep-env", name));
        return words;
    }

    private static void add(List<String> words, String flag, @Nullable Object value) {
        if (value != null) {
            words.addAll(List.of(flag, value.toString()));
        }
    }

    private static int positive(String flag, int value) {
        if (value < 1) {
            throw new UsageException(tr("%s must be at least 1", flag));
        }
        return value;
    }
}
