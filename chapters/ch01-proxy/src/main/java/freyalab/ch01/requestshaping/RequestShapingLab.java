package freyalab.ch01.requestshaping;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.proxy.CapabilityShaper;
import freyalab.proxy.RequestShaper;

public final class RequestShapingLab {
    public static final Lab<RequestShaper> LAB = Lab.define("ch01/request-shaping", 4, RequestShaper.class)
            .title("The server is sent its own price list")
            .takes(20, "maps and records")
            .task("""
                    Fit a request to one model. Its settings are the default parameters, and the call's own values win.
                    Never send id, name, inputPrice, outputPrice, cachedInputPrice, contextWindow, contextTokens or
                    capabilities. An attachment that the model cannot take becomes its description, or else a note.
                    Stretch: of the settings, send only maxTokens, temperature, topP, topK, stopSequences,
                    presencePenalty, frequencyPenalty, responseFormat and seed.
                    """)
            .naive(NaiveRequestShaper.class)
            .fails("no-bookkeeping", "inputPrice")
            .fails("described", "still attached")
            .fails("never-silent", "still attached")
            .fails("per-candidate", "still attached")
            .fails("unknown-keys", "the server got")
            .nearMiss(
                    NearMisses.SilentDrop.class,
                    "An attachment with no description vanishes, and the model answers about a picture it never had.",
                    "never-silent")
            .nearMiss(
                    NearMisses.DefaultsWin.class,
                    "It merges the wrong way round, so the model's defaults override what the call asked for.",
                    "call-wins")
            .nearMiss(
                    NearMisses.RewritesHistory.class,
                    "It downgrades the history itself, so after one text model no other model gets the picture.",
                    "per-candidate")
            .nearMiss(
                    NearMisses.StripsKnownNames.class,
                    "It strips the names that it knows, so any other key in the model's entry still draws a 400.",
                    "unknown-keys")
            .fills((parts, version) -> parts.withRequestShaper(version.create()))
            .caughtBy(Invariant.VALID_REQUESTS)
            .reference(CapabilityShaper.class);

    private RequestShapingLab() {}
}
