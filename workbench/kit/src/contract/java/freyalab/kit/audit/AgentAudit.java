package freyalab.kit.audit;

import freyalab.config.Endpoint.Protocol;
import freyalab.support.CancelledException;
import freyalab.support.FreyaException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/**
 * The audit as a JUnit 5 extension. Register it in a static field. It then calls each {@code @TestTemplate} method that
 * takes an {@link AuditResult} once for each scenario.
 *
 * <pre>{@code
 * @RegisterExtension
 * static final AgentAudit AUDIT = AgentAudit.of(baseUrl -> new MyAgent(baseUrl)::answer);
 *
 * @TestTemplate
 * void survives(AuditResult result) {
 *     result.assertPassed();
 * }
 * }</pre>
 */
public final class AgentAudit implements TestTemplateInvocationContextProvider {
    private final AgentLauncher launcher;
    private Protocol protocol = Protocol.OPENAI;
    private AuditSettings.@Nullable Tool tool;
    private @Nullable Duration agentTimeout;
    private Duration timeLimit = AuditSettings.DEFAULT_TIME_LIMIT;
    private long seed = 1;
    private int jobs = AuditSettings.DEFAULT_JOBS;
    private List<Scenario> scenarios = Scenarios.all();
    private List<Scenario> known = List.of();

    private AgentAudit(AgentLauncher launcher) {
        this.launcher = launcher;
    }

    /**
     * @param agents makes a new agent, with an empty conversation, for a base URL that ends in {@code /v1}. It is
     *     called once for each scenario, from several threads
     */
    public static AgentAudit of(Function<String, ChatAgent> agents) {
        return new AgentAudit(new InProcessLauncher(agents));
    }

    /** Names a harmless tool of the agent. Without one, the tool scenarios are skipped. */
    public AgentAudit tool(String name, String argumentsJson) {
        tool = AuditSettings.Tool.of(name, argumentsJson);
        return this;
    }

    /** For an agent that speaks Anthropic's protocol. */
    public AgentAudit anthropic() {
        protocol = Protocol.ANTHROPIC;
        return this;
    }

    /** How long the agent should let a server stay silent. If it waits longer, it fails. */
    public AgentAudit agentTimeout(Duration timeout) {
        agentTimeout = timeout;
        return this;
    }

    /** How long the agent may run with no request. The default is 30 s. */
    public AgentAudit timeLimit(Duration limit) {
        timeLimit = limit;
        return this;
    }

    /** Chooses the words of prompts and answers. The default is 1. */
    public AgentAudit seed(long number) {
        seed = number;
        return this;
    }

    /** How many scenarios run at the same time. The default is 8. */
    public AgentAudit jobs(int count) {
        jobs = count;
        return this;
    }

    /** Runs only these scenarios, or those of these labs. */
    public AgentAudit only(String... names) {
        scenarios = Scenarios.named(List.of(names));
        return this;
    }

    /** A failure in one of these scenarios is reported as skipped, as with a baseline. */
    public AgentAudit known(String... names) {
        known = Scenarios.named(List.of(names));
        return this;
    }

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return List.of(context.getRequiredTestMethod().getParameterTypes()).contains(AuditResult.class);
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        List<String> knownIds = known.stream().map(Scenario::id).toList();
        return run().stream()
                .map(finding -> new Invocation(new AuditResult(
                        finding, knownIds.contains(finding.scenario().id()), seed)));
    }

    List<Finding> run() {
        var settings = new AuditSettings(protocol, tool, agentTimeout, timeLimit, seed, jobs);
        try {
            return Audit.connect(launcher, settings).run(scenarios, finding -> {});
        } catch (NotConnectedException e) {
            throw new FreyaException(e.getMessage() + "\n" + new Evidence(UnaryOperator.identity()).printed(e.run()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }

    private static final class Invocation extends TypeBasedParameterResolver<AuditResult>
            implements TestTemplateInvocationContext {
        private final AuditResult result;

        Invocation(AuditResult result) {
            this.result = result;
        }

        @Override
        public String getDisplayName(int index) {
            return result.id();
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public AuditResult resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return result;
        }
    }
}
