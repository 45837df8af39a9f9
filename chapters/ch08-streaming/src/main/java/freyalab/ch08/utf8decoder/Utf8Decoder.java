package freyalab.ch08.utf8decoder;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/** Decodes one stream of UTF-8 to the same text wherever its bytes are cut. Invalid bytes become U+FFFD. */
public final class Utf8Decoder {
    private final CharsetDecoder decoder =
            StandardCharsets.UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);

    // The decoder leaves an unfinished character in its input, so those bytes (three at most) must be offered again.
    private ByteBuffer unfinished = ByteBuffer.allocate(0);

    /** Returns every character that this chunk completes. */
    public String decode(byte[] chunk) {
        return decode(chunk, false);
    }

    /** Ends the stream. Returns U+FFFD if it stopped inside a character, and otherwise nothing. */
    public String finish() {
        return decode(new byte[0], true);
    }

    private String decode(byte[] chunk, boolean endOfInput) {
        ByteBuffer bytes = ByteBuffer.allocate(unfinished.remaining() + chunk.length);
        bytes.put(unfinished).put(chunk).flip();
        // UTF-8 never gives more chars than it has bytes.
        CharBuffer text = CharBuffer.allocate(bytes.remaining());
        decoder.decode(bytes, text, endOfInput);
        unfinished = bytes;
        return text.flip().toString();
    }
}
