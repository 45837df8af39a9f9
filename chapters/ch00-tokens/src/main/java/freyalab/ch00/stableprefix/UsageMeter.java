package freyalab.ch00.stableprefix;

import static java.util.Objects.requireNonNull;

import freyalab.kit.agent.InMemoryAgent;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.message.AssistantMessage;
import freyalab.message.Request;
import freyalab.message.Usage;

/** Sends requests through the real client to a scripted provider of its own, whose cache starts empty. */
public final class UsageMeter {
    private final InMemoryAgent agent = new InMemoryAgent(request -> new AssistantMessage("ok"));
    private final ScriptedProvider provider = agent.provider().window(1_000_000);

    /** The tokens of the prompt, and those that came from the cache, as the provider reports them. */
    public Usage send(Request request) {
        return requireNonNull(agent.send(provider.model(), request).usage());
    }
}
