package freyalab.fuzz;

import freyalab.config.Endpoint.Protocol;

/** See {@link VendorReplies}. */
public final class GeminiFuzzer {
    private GeminiFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        VendorReplies.check(Protocol.GEMINI, input);
    }
}
