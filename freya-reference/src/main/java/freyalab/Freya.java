package freyalab;

import freyalab.agent.Agent;
import freyalab.agent.TextProtocolClient;
import freyalab.compaction.Compactor;
import freyalab.compaction.IdleToolboxes;
import freyalab.config.Config;
import freyalab.config.ContextSettings;
import freyalab.config.Model;
import freyalab.event.EventBus;
import freyalab.provider.ModelClient;
import freyalab.provider.VendorClient;
import freyalab.provider.gemini.Gemini;
import freyalab.provider.openai.OpenAi;
import freyalab.proxy.ModelHealth;
import freyalab.proxy.ModelProxy;
import freyalab.proxy.RequestLog;
import freyalab.proxy.RetryPolicy;
import freyalab.session.SessionStore;
import freyalab.tool.ToolRunner;
import freyalab.tool.Toolboxes;
import java.util.List;

/**
 * A whole agent. This class only joins the parts: read its constructor as a map of the library. One instance serves any
 * number of sessions, from any thread.
 */
public final class Freya implements AutoCloseable {
    private final EventBus bus;
    private final ModelProxy proxy;
    private final Compactor compactor;
    private final Agent agent;
    private final SessionStore sessions;

    /** An agent that tries these models in order, with the default settings. */
    public static FreyaBuilder using(Model... chain) {
        return using(new Config(List.of(chain), List.of(chain), ContextSettings.DEFAULTS, false));
    }

    public static FreyaBuilder using(Config config) {
        return new FreyaBuilder(config);
    }

    Freya(FreyaBuilder plan) {
        Parts parts = plan.parts;
        Config config = plan.config;
        bus = parts.eventBus()
                .apply(parts.backgroundExecutor(), failure -> plan.warnings.accept("a listener failed: " + failure));
        proxy = new ModelProxy(
                config.chain(),
                config.models(),
                client(plan),
                parts.fallbackChain().apply(parts.clock()),
                parts.requestShaper(),
                new RetryPolicy(plan.retries, RetryPolicy.DEFAULT_BUDGET, parts.random()),
                parts.sleeper(),
                bus);
        compactor = new Compactor(
                config.context(),
                proxy,
                parts.tokenCounter(),
                parts.historyCut(),
                plan.prompts,
                bus,
                parts.backgroundExecutor());
        var tools = new ToolRunner(
                new Toolboxes(plan.allToolboxes()), parts.argumentCheck(), parts.approvalGate(), parts.toolExecutor());
        var idleToolboxes = new IdleToolboxes(config.context().toolboxIdleTimeoutRounds());
        agent = new Agent(proxy, tools, compactor, idleToolboxes, plan.prompts, bus, parts.clock(), plan.maxSteps);
        sessions = new SessionStore(parts.storage(), plan.warnings);
    }

    private static ModelClient client(FreyaBuilder plan) {
        Parts parts = plan.parts;
        ModelClient client = new VendorClient(
                List.of(new OpenAi(), new Gemini()),
                parts.transport(),
                parts.sseParser(),
                parts.thoughtFilter(),
                parts.errorTriage().apply(parts.clock()),
                parts.clock());
        // The log sits below the text protocol, so that it shows what the model was really sent.
        if (plan.logFolder != null) {
            client = new RequestLog(client, plan.logFolder, plan.config.models(), parts.clock(), plan.warnings);
        }
        return new TextProtocolClient(client, plan.prompts, parts.random());
    }

    /** Runs turns. */
    public Agent agent() {
        return agent;
    }

    public SessionStore sessions() {
        return sessions;
    }

    /** Carries the events of every session. Each event's record has its topic as the constant {@code TOPIC}. */
    public EventBus bus() {
        return bus;
    }

    /** The health of every model as it is now, the chain first. */
    public List<ModelHealth> health() {
        return proxy.health();
    }

    /** Returns when the compactions that earlier turns left to the background have ended. */
    public void awaitBackground() {
        compactor.awaitBackground();
    }

    /** Cancels compaction in the background, which loses nothing. Close your own sessions yourself. */
    @Override
    public void close() {
        compactor.close();
    }
}
