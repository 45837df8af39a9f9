package freyalab.fuzz;

import freyalab.config.Endpoint.Protocol;

/** See {@link VendorReplies}. */
public final class AnthropicFuzzer {
    private AnthropicFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        VendorReplies.check(Protocol.ANTHROPIC, input);
    }
}
