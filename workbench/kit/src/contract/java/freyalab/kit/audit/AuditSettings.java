package freyalab.kit.audit;

import static freyalab.kit.text.Messages.tr;

import freyalab.config.Endpoint.Protocol;
import freyalab.kit.text.UsageException;
import freyalab.provider.ModelCall;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the user tells an audit about their agent.
 *
 * @param tool null to skip the tool scenarios
 * @param agentTimeout how long the agent lets a server stay silent; null if the user has not said
 * @param timeLimit how long an agent may run after its last request
 * @param jobs how many scenarios run at the same time
 */
public record AuditSettings(
        Protocol protocol,
        @Nullable Tool tool,
        @Nullable Duration agentTimeout,
        Duration timeLimit,
        long seed,
        int jobs) {
    public static final List<Protocol> PROTOCOLS = List.of(Protocol.OPENAI, Protocol.ANTHROPIC);
    public static final Duration DEFAULT_TIME_LIMIT = Duration.ofSeconds(30);
    public static final int DEFAULT_JOBS = 8;

    /** Waiting longer for an agent whose time-out is not known would make every audit slow. */
    private static final Duration ASSUMED_TIMEOUT = Duration.ofSeconds(30);

    private static final Duration TIME_TO_REACT = Duration.ofSeconds(8);

    /** How long a silent server waits for the agent to give up. */
    public Duration longestSilence() {
        return Objects.requireNonNullElse(agentTimeout, ASSUMED_TIMEOUT).plus(TIME_TO_REACT);
    }

    /** A tool of the agent that does no harm when it is called many times with these arguments. */
    public record Tool(String name, ObjectNode arguments) {
        /** @throws UsageException if the arguments are not a JSON object */
        public static Tool of(String name, String arguments) {
            return new Tool(
                    name,
                    ModelCall.asObject(arguments)
                            .orElseThrow(
                                    () -> new UsageException(
                                            tr(
                                                    "the tool's arguments must be a JSON object, such as {\"a\":2}. Check the quotes"))));
        }
    }
}
