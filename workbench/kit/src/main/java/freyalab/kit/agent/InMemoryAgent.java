package freyalab.kit.agent;

import freyalab.Freya;
import freyalab.FreyaBuilder;
import freyalab.Parts;
import freyalab.config.Config;
import freyalab.config.Model;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.scripted.DemoModel;
import freyalab.kit.scripted.Script;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.time.VirtualClock;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.provider.ModelClient;
import freyalab.provider.ReplyListener;
import freyalab.support.Cancellation;
import freyalab.support.Scheduler;
import freyalab.support.Slot;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Random;
import java.util.function.UnaryOperator;

/**
 * Sets up the real agent so that every run is the same: a scripted provider in place of the network, virtual time, and
 * seeded random numbers. Tools run on the calling thread, and background work runs only when you ask for it.
 *
 * <p>Replace any part, and then build. Agents that are built from one instance share its provider, clock and sessions.
 */
public final class InMemoryAgent {
    private final VirtualClock clock = new VirtualClock();
    private final Queue<Runnable> background = new ArrayDeque<>();
    private final ScriptedProvider provider;
    private Parts parts;

    /** With the {@link DemoModel}. */
    public InMemoryAgent() {
        this(new DemoModel());
    }

    public InMemoryAgent(Script script) {
        provider = new ScriptedProvider(script, clock, clock);
        parts = Parts.defaults()
                .withTransport(provider)
                .withClock(clock)
                .withSleeper(clock)
                .with(Scheduler.SLOT, clock)
                .withRandom(new Random(1))
                .withToolExecutor(Runnable::run)
                .withBackgroundExecutor(background::add);
    }

    public VirtualClock clock() {
        return clock;
    }

    public ScriptedProvider provider() {
        return provider;
    }

    public <T> InMemoryAgent with(Slot<T> slot, T part) {
        parts = parts.with(slot, part);
        return this;
    }

    /** Puts a version of a replaceable lab in the lab's slot. */
    public <S> InMemoryAgent with(Lab<S> lab, Version<S> version) {
        parts = lab.slot().orElseThrow().fill(parts, version);
        return this;
    }

    /** Puts a part around the one that is in the slot now. */
    public <T> InMemoryAgent wrap(Slot<T> slot, UnaryOperator<T> wrapper) {
        parts = parts.wrap(slot, (part, wiring) -> wrapper.apply(part));
        return this;
    }

    /** An agent with no tools, on the provider's model as it is set now. */
    public Freya build() {
        return using(provider.model()).build();
    }

    public FreyaBuilder using(Model... chain) {
        return Freya.using(chain).parts(parts);
    }

    public FreyaBuilder using(Config config) {
        return Freya.using(config).parts(parts);
    }

    /** Sends a request through the model client alone. No proxy repairs or retries it, so a fault in it shows. */
    public Reply send(Model model, Request request) {
        try (Freya freya = using(model).build()) {
            return freya.part(ModelClient.SLOT).stream(model, request, ReplyListener.NONE, new Cancellation());
        }
    }

    /** Runs the background work that is waiting, such as a compaction, on this thread. */
    public void runBackground() {
        while (!background.isEmpty()) {
            background.remove().run();
        }
    }
}
