package freyalab.ch08.utf8decoder;

/** Turns one stream of UTF-8 into text, a chunk at a time. */
public interface ChunkDecoder {
    /** Returns every character that this chunk completes. The caller may reuse the array afterwards. */
    String decode(byte[] chunk);

    /** Ends the stream, and returns any text that it has not yet returned. */
    String finish();
}
