package ch08.utf8decoder;

import freyalab.ch08.utf8decoder.ChunkDecoder;
import java.nio.charset.StandardCharsets;

/** Decodes each chunk as it arrives, naming the charset as every style guide says. */
public final class MyUtf8Decoder implements ChunkDecoder {
    @Override
    public String decode(byte[] chunk) {
        return new String(chunk, StandardCharsets.UTF_8);
    }

    @Override
    public String finish() {
        return "";
    }
}
