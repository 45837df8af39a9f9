package freyalab.fuzz;

import freyalab.config.Endpoint.Protocol;

/** See {@link VendorReplies}. */
public final class OpenAiFuzzer {
    private OpenAiFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        VendorReplies.check(Protocol.OPENAI, input);
    }
}
