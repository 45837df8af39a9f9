package freyalab.ch01.requestshaping;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.proxy.CapabilityShaper;
import freyalab.proxy.RequestShaper;

public final class RequestShapingLab {
    public static final Lab<RequestShaper> LAB = Lab.define("ch01/request-shaping", 4, RequestShaper.class)
            .title("The server is sent its own price list")
            .symptoms("""
                    A request that my local server accepts gets 400 "Unrecognized request argument supplied" elsewhere.
                    A message with a picture fails on a text model: "image_url is only supported by certain models".
                    """)
            .keywords("""
                    unknown parameter, unsupported field, extra inputs, Bad Request, 422, attachment, vision,
                    multimodal
                    """)
            .takes(20, "maps and records")
            .task("""
                    Fit a request to one model. These settings of the model are the default parameters: maxTokens,
                    temperature, topP, topK, stopSequences, presencePenalty, frequencyPenalty, responseFormat and seed.
                    Send no other setting. Send every parameter of the call: each replaces the default of its name.
                    Take out each attachment for which model.accepts(attachment.kind()) is false, and add its
                    description to the text of its message. If the description is blank, add a note for that attachment.
                    Change nothing else. All models and all sessions share one instance.
                    """)
            .naive(NaiveRequestShaper.class)
            .fails("no-bookkeeping", "inputPrice")
            .fails("described", "still attached")
            .fails("never-silent", "still attached")
            .fails("per-candidate", "still attached")
            .fails("unknown-keys", "the server got")
            .fails("any-request", "got")
            .fails("many-sessions", "still attached")
            .nearMiss(
                    NearMisses.SilentDrop.class,
                    "An attachment with no description vanishes, and the model answers about a picture it never had.",
                    "never-silent",
                    "any-request")
            .nearMiss(
                    NearMisses.DefaultsWin.class,
                    "It merges the wrong way round, so the model's defaults override what the call asked for.",
                    "call-wins",
                    "any-request")
            .nearMiss(
                    NearMisses.RewritesHistory.class,
                    "It downgrades the history itself, so after one text model no other model gets the picture.",
                    "per-candidate",
                    "any-request")
            .nearMiss(
                    NearMisses.StripsKnownNames.class,
                    "It strips the names that it knows, so any other key in the model's entry still draws a 400.",
                    "unknown-keys",
                    "any-request")
            .nearMiss(
                    NearMisses.FiltersTheCall.class,
                    "It filters after it merges, so a parameter that the call asked for is dropped in silence.",
                    "call-wins",
                    "any-request")
            .nearMiss(
                    NearMisses.ForgetsTools.class,
                    "It builds the new request without the tools, so the model can call none.",
                    "defaults",
                    "any-request")
            .nearMiss(
                    NearMisses.StripsTheText.class,
                    "It strips the text that it builds, so the code that a user pasted loses its indentation.",
                    "described",
                    "any-request")
            .alternative(NotesFirstShaper.class)
            .fills((parts, version) -> parts.withRequestShaper(version.create()))
            .caughtBy(Invariant.VALID_REQUESTS)
            .reference(CapabilityShaper.class);

    private RequestShapingLab() {}
}
