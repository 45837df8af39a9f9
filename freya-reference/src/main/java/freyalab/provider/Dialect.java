package freyalab.provider;

import java.net.URI;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** One call in one vendor's words. All else about a call is the same for every vendor. */
interface Dialect {
    URI uri();

    /** The header that carries the key. */
    Map<String, String> credentials(String apiKey);

    ObjectNode body();

    ChunkReader chunkReader(ReplyDraft draft);

    /** Adds to a draft what the top-level fields of each chunk say. */
    @FunctionalInterface
    interface ChunkReader {
        /** Reads the value under the cursor, or returns false and leaves it if the field is none of this vendor's. */
        boolean read(String field, JsonCursor json);

        /** A short cut: takes in a whole chunk without parsing it, if that is safe, and says whether it did. */
        default boolean skim(String chunk) {
            return false;
        }
    }
}
