package freyalab.kit.scripted;

import freyalab.config.Endpoint;
import java.net.URI;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * One vendor's wire format: its routes, and how requests, replies and errors are written. The script, the model's
 * limits, the cache and the faults are the same for every protocol, so an implementation has none of them.
 */
interface WireProtocol {
    /** The protocol that the agent's client must speak to reach this one. */
    Endpoint.Protocol client();

    /** How its paths begin, such as {@code /v1}. */
    String basePath();

    /** Whether a POST to this URI asks for a reply. */
    boolean isChat(URI uri);

    /**
     * The body for a GET of {@code /models} after the base path.
     *
     * @param window 0 to leave it out
     */
    String modelList(String model, int window);

    /** @throws Refusal if the vendor would refuse the request */
    ChatRequest read(URI uri, JsonNode body);

    /** The body of a reply that is not streamed. */
    String whole(Completion reply);

    /** The events of a stream that come before the first piece. */
    Stream<String> opening(Completion reply);

    /** An event for each piece of reasoning, text or tool call. */
    Stream<String> pieces(Completion reply);

    /** The events after the last piece. Of a stream's three parts, only this one may ask for the usage. */
    Stream<String> closing(Completion reply);

    /** An error's body. */
    String error(Refusal refusal);

    /** The message for a request that does not fit the window. Clients read the figures from the vendor's wording. */
    String describe(ModelLimits.Overflow overflow);

    /** An error in the middle of a stream. */
    default String errorEvent(Refusal refusal) {
        return event(error(refusal));
    }

    /** A server-sent event with no name. */
    static String event(String data) {
        return "data: " + data + "\n\n";
    }
}
