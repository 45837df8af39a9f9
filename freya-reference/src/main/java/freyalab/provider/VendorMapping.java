package freyalab.provider;

import freyalab.message.Request;
import freyalab.support.Slot;
import java.util.Map;

/**
 * Makes a history that any vendors wrote acceptable to the one that is asked next. One instance serves all sessions, on
 * any thread.
 */
public interface VendorMapping {
    Slot<VendorMapping> SLOT = new Slot<>("vendorMapping");

    /** Runs before each attempt at a model. The result is sent, and never stored. */
    Mapped map(Request request, WireRules rules);

    /** @param originalNames from each tool name that was replaced to the real one, for the calls in the reply */
    record Mapped(Request request, Map<String, String> originalNames) {
        public Mapped {
            originalNames = Map.copyOf(originalNames);
        }
    }
}
