package freyalab.cli.audit;

import static freyalab.kit.text.Messages.tr;

import freyalab.config.Endpoint.Protocol;
import freyalab.kit.audit.Evidence;
import freyalab.kit.audit.NotConnectedException;
import freyalab.kit.audit.Run;
import java.util.ArrayList;

/** The one message for an agent that cannot manage a plain turn. */
final class ConnectionHelp {
    private ConnectionHelp() {}

    static String of(NotConnectedException failure, Protocol protocol, AgentEnvironment environment) {
        String vendor = protocol.equals(Protocol.ANTHROPIC) ? "ANTHROPIC" : "OPENAI";
        var lines = new ArrayList<String>();
        lines.add(environment.withoutKeys().apply(String.valueOf(failure.getMessage())));
        lines.add(new Evidence(environment.withoutKeys()).printed(failure.run()).indent(2));
        lines.add(tr("To connect an agent to the audit, let it:"));
        lines.add(tr("  1. take its server from %s and its key from %s,", vendor + "_BASE_URL", vendor + "_API_KEY"));
        lines.add(tr("  2. read prompts from stdin, one a line, until the input ends,"));
        lines.add(tr("  3. print each answer to stdout."));
        lines.add(tr(
                "If it takes the address as a flag: ./lab audit -- sh -c 'my-agent --url \"$%s\"'",
                vendor + "_BASE_URL"));
        if (failure.run().ending() == Run.Ending.TIME_LIMIT) {
            lines.add(tr("If it needs longer to start, give --time-limit SECONDS."));
        }
        if (!environment.removed().isEmpty()) {
            lines.add(tr(
                    "These variables look like keys, so it did not get your values: %s. --keep-env NAME passes one on.",
                    String.join(", ", environment.removed())));
        }
        return String.join("\n", lines);
    }
}
