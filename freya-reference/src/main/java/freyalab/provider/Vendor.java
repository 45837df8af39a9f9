package freyalab.provider;

import freyalab.config.Endpoint;
import freyalab.support.Slot;
import java.net.URI;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * One vendor's wire format: how to write a request and how to read the reply. {@link VendorClient} does all the rest,
 * such as timeouts, limits and errors. An implementation must be safe for any thread.
 */
public interface Vendor {
    Slot<List<Vendor>> SLOT = new Slot<>("vendors");

    /** This vendor gets every model whose endpoint has this protocol. It replaces an earlier vendor of the same one. */
    Endpoint.Protocol protocol();

    URI uri(ModelCall call);

    /**
     * The vendor's own headers, with their names in lower case.
     *
     * @param apiKey empty for a server that needs none
     */
    Map<String, String> headers(String apiKey);

    /** The headers of one call. Override it if they depend on the model's options. */
    default Map<String, String> headers(ModelCall call, String apiKey) {
        return headers(apiKey);
    }

    ObjectNode body(ModelCall call);

    /** Makes the reader of one reply. */
    ChunkReader chunkReader(ReplyBuilder reply);

    /** The reader of one call's reply. Override it if that depends on the request. */
    default ChunkReader chunkReader(ModelCall call, ReplyBuilder reply) {
        return chunkReader(reply);
    }

    /** Adds what each chunk says to the reply. A chunk is the JSON object in one event, whatever the event's name. */
    @FunctionalInterface
    interface ChunkReader {
        /** Reads the value of one top-level field. Returns false, and reads nothing, for a field it does not know. */
        boolean readField(String name, JsonCursor json);

        /** Follows the last field of each chunk. Override it if one field decides what another means. */
        default void endChunk() {}

        /**
         * Gets each event's data before it is parsed, for data that is not JSON, such as an end marker. Returns true if
         * it has handled the data, which is then not parsed.
         */
        default boolean readUnparsed(String data) {
            return false;
        }
    }
}
