package freyalab.ch00.stableprefix;

import static java.util.Objects.requireNonNull;

import freyalab.kit.scripted.ScriptedProvider;
import freyalab.message.AssistantMessage;
import freyalab.message.Request;
import freyalab.message.Usage;
import freyalab.provider.ModelClient;
import freyalab.provider.ReplyListener;
import freyalab.provider.StructuredErrorTriage;
import freyalab.provider.VendorClient;
import freyalab.provider.openai.OpenAi;
import freyalab.stream.ByteSseParser;
import freyalab.stream.SseParser;
import freyalab.stream.TagThoughtFilter;
import freyalab.support.Cancellation;
import java.time.Clock;
import java.util.List;

/** Sends requests through the real client to a scripted provider of its own, whose cache starts empty. */
public final class Meter {
    private final ScriptedProvider provider =
            new ScriptedProvider(request -> new AssistantMessage("ok")).window(1_000_000);
    private final ModelClient client = new VendorClient(
            List.of(new OpenAi()),
            provider,
            () -> new ByteSseParser(SseParser.MAX_EVENT_BYTES),
            TagThoughtFilter::new,
            new StructuredErrorTriage(Clock.systemUTC()),
            Clock.systemUTC());

    /** From now on the provider refuses what a strict chat template refuses. */
    public Meter strict() {
        provider.alternatingRoles(true);
        return this;
    }

    /** The tokens of the prompt, and those that came from the cache, as the provider reports them. */
    public Usage send(Request request) {
        return requireNonNull(client.stream(provider.model(), request, ReplyListener.NONE, new Cancellation())
                .usage());
    }
}
