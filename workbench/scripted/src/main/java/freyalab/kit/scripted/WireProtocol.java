package freyalab.kit.scripted;

import freyalab.config.Endpoint;
import freyalab.message.AssistantMessage;
import freyalab.token.RequestSize;
import java.net.URI;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One vendor's wire format: its routes, and how requests, replies and errors are written. The script, the model's
 * limits and the faults are the same for every protocol, so an implementation has none of them.
 */
interface WireProtocol {
    /** The protocol that the agent's client must speak to reach this one. */
    Endpoint.Protocol client();

    /** How its paths begin, such as {@code /v1}. */
    String basePath();

    /** Whether a request is meant for this protocol. Here and below, the headers' names are in lower case. */
    default boolean owns(String path, Map<String, String> headers) {
        return path.startsWith(basePath() + "/");
    }

    /** The key in the header where this vendor expects it; empty if there is none. */
    String key(Map<String, String> headers);

    /** Whether a POST to this URI asks for a reply. */
    boolean isChat(URI uri);

    /**
     * The body for a GET of {@code /models} after the base path.
     *
     * @param window 0 to leave it out
     */
    String modelList(String model, int window);

    /** @throws Refusal if the vendor would refuse the request */
    ChatRequest read(Incoming incoming);

    /** Whether the window must have room for the longest reply that the request allows. */
    default boolean reservesReply() {
        return true;
    }

    /** The script's reply, without what the request has turned off. */
    default AssistantMessage allowed(AssistantMessage reply, ChatRequest chat) {
        return reply;
    }

    /** Looks the prompt up and stores it. Most vendors do that without being asked. */
    default PrefixCache.Use useCache(ChatRequest chat, PrefixCache cache, RequestSize size) {
        return new PrefixCache.Use(cache.visit(chat.request()), () -> 0);
    }

    /** The body of a reply that is not streamed. */
    String whole(Completion reply);

    /** The events of a stream that come before the first piece. */
    Stream<String> opening(Completion reply);

    /** An event for each piece of reasoning, text or tool call. */
    Stream<String> pieces(Completion reply);

    /** The events up to so many pieces. */
    default Stream<String> firstPieces(Completion reply, int count) {
        return pieces(reply).limit(count);
    }

    /** The events after the last piece. The usage is slow to count, so it belongs here if the protocol allows. */
    Stream<String> closing(Completion reply);

    /** An error's HTTP status. */
    default int status(Refusal refusal) {
        return refusal.status();
    }

    /** An error's body. */
    String error(Refusal refusal);

    /** The message for a request that does not fit the window. Clients read the figures from the vendor's wording. */
    String describe(ModelLimits.Overflow overflow);

    /** An error in the middle of a stream. */
    default String errorEvent(Refusal refusal) {
        return event(error(refusal));
    }

    /** Empty if there is none. */
    static String bearerToken(Map<String, String> headers) {
        String header = headers.getOrDefault("authorization", "");
        return header.startsWith("Bearer ") ? header.substring("Bearer ".length()) : "";
    }

    /** A server-sent event with no name. */
    static String event(String data) {
        return "data: " + data + "\n\n";
    }
}
