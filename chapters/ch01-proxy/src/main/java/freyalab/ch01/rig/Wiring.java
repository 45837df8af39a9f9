package freyalab.ch01.rig;

import freyalab.event.EventBus;
import freyalab.event.ReplayingEventBus;
import freyalab.provider.ErrorTriage;
import freyalab.provider.ModelClient;
import freyalab.provider.StructuredErrorTriage;
import freyalab.provider.Transport;
import freyalab.provider.VendorClient;
import freyalab.provider.gemini.Gemini;
import freyalab.provider.openai.OpenAi;
import freyalab.stream.ByteSseParser;
import freyalab.stream.SseParser;
import freyalab.stream.TagThoughtFilter;
import java.time.Clock;
import java.util.List;

/** Reference parts, put together for code that has one thread. */
public final class Wiring {
    private Wiring() {}

    public static ModelClient client(Transport transport, Clock clock) {
        return client(transport, new StructuredErrorTriage(clock), clock);
    }

    public static ModelClient client(Transport transport, ErrorTriage triage, Clock clock) {
        return new VendorClient(
                List.of(new OpenAi(), new Gemini()),
                transport,
                () -> new ByteSseParser(SseParser.MAX_EVENT_BYTES),
                TagThoughtFilter::new,
                triage,
                clock);
    }

    public static EventBus bus() {
        return new ReplayingEventBus(Runnable::run, failure -> {
            throw failure;
        });
    }
}
