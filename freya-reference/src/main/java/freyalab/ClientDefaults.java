package freyalab;

import freyalab.provider.CallAssembler;
import freyalab.provider.ErrorTriage;
import freyalab.provider.HashedMapping;
import freyalab.provider.ModelClient;
import freyalab.provider.StructuredErrorTriage;
import freyalab.provider.ToolCallAssembler;
import freyalab.provider.Transport;
import freyalab.provider.Vendor;
import freyalab.provider.VendorClient;
import freyalab.provider.VendorMapping;
import freyalab.provider.anthropic.Anthropic;
import freyalab.provider.gemini.Gemini;
import freyalab.provider.openai.OpenAi;
import freyalab.stream.ByteSseParser;
import freyalab.stream.SseParser;
import freyalab.stream.TagThoughtFilter;
import freyalab.stream.ThoughtFilter;

/** The parts that send one request to one model. */
final class ClientDefaults {
    private ClientDefaults() {}

    static Parts addTo(Parts parts) {
        return parts.add(Vendor.SLOT, w -> new OpenAi())
                .add(Vendor.SLOT, w -> new Gemini())
                .add(Vendor.SLOT, w -> new Anthropic())
                .withSseParser(() -> new ByteSseParser(SseParser.MAX_EVENT_BYTES))
                .withThoughtFilter(TagThoughtFilter::new)
                .with(CallAssembler.SLOT, ToolCallAssembler::new)
                .with(VendorMapping.SLOT, new HashedMapping())
                .withErrorTriage(StructuredErrorTriage::new)
                .wire(ModelClient.SLOT, ClientDefaults::client);
    }

    private static ModelClient client(Wiring w) {
        var client = new VendorClient(
                w.get(Vendor.SLOT),
                w.get(Transport.SLOT),
                w.get(SseParser.SLOT),
                w.get(ThoughtFilter.SLOT),
                w.get(CallAssembler.SLOT),
                w.get(VendorMapping.SLOT),
                w.get(ErrorTriage.SLOT),
                w.get(Parts.CLOCK));
        w.config().effectiveChain().forEach(client::requireVendor);
        return client;
    }
}
