package freyalab.kit.audit;

import static freyalab.kit.text.Messages.tr;

import freyalab.config.Endpoint.Protocol;
import freyalab.kit.text.UsageException;
import freyalab.support.Json;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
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

    /** A tool of the agent that does no harm when it is called many times with these arguments. */
    public record Tool(String name, ObjectNode arguments) {
        /** @throws UsageException if the arguments are not a JSON object */
        public static Tool of(String name, String arguments) {
            try {
                JsonNode json = Json.MAPPER.readTree(arguments);
                if (json instanceof ObjectNode object) {
                    return new Tool(name, object);
                }
                throw new UsageException(tr("the tool's arguments must be a JSON object, such as {\"a\":2,\"b\":3}"));
            } catch (JacksonException e) {
                throw new UsageException(tr("the tool's arguments are not JSON: %s", e.getOriginalMessage()));
            }
        }
    }
}
