package freyalab.cli.serve;

import java.util.Arrays;
import java.util.Locale;

/** The faults that the page can switch on. {@link ScriptedPair} applies them. */
enum FaultSwitch {
    CUT_BYTES("cut bytes", "Each event arrives in two chunks, cut inside a character if it can be."),
    SPLIT_TAGS("split tags", "The closing thought tag arrives in two events."),
    RATE_LIMIT("429", "The first model refuses every other request, and asks for a second's wait."),
    OUTAGE("outage", "The first model answers 503. The backup works."),
    STALL("stall", "The first model stops sending soon after it starts."),
    TINY_WINDOW("tiny window", "The window holds only " + ScriptedPair.TINY_WINDOW + " tokens."),
    SLOW("slow", "A word at a time, so that you can stop or reload in mid-answer.");

    final String label;
    final String effect;

    FaultSwitch(String label, String effect) {
        this.label = label;
        this.effect = effect;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static FaultSwitch of(String id) {
        return Arrays.stream(values())
                .filter(fault -> fault.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new Rejection(400, "there is no fault \"" + id + "\""));
    }
}
