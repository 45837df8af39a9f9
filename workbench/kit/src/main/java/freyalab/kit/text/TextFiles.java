package freyalab.kit.text;

import static freyalab.kit.text.Messages.tr;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** Reads a file that the user named. */
public final class TextFiles {
    private TextFiles() {}

    /**
     * Its text, without a byte order mark.
     *
     * @throws UsageException if it is missing, over the limit or not UTF-8
     */
    public static String read(Path file, int maxBytes) {
        return text(readBytes(file, maxBytes), file.toString());
    }

    /** The same for a stream, which is called {@code name} in errors and is left open. */
    public static String read(InputStream in, String name, int maxBytes) {
        try {
            return text(upTo(maxBytes, in, name), name);
        } catch (IOException e) {
            throw new UsageException(tr("cannot read %s: %s", name, String.valueOf(e.getMessage())));
        }
    }

    /** @throws UsageException if it is missing or over the limit */
    public static byte[] readBytes(Path file, int maxBytes) {
        try (var in = Files.newInputStream(file)) {
            return upTo(maxBytes, in, file.toString());
        } catch (NoSuchFileException e) {
            throw new UsageException(tr("no such file: %s", file));
        } catch (AccessDeniedException e) {
            throw new UsageException(tr("no permission to read %s", file));
        } catch (IOException e) {
            throw new UsageException(tr("cannot read %s: %s", file, String.valueOf(e.getMessage())));
        }
    }

    /** Without a byte order mark; empty if the bytes are not UTF-8. */
    public static Optional<String> decode(byte[] bytes) {
        try {
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return Optional.of(text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }

    private static String text(byte[] bytes, String name) {
        return decode(bytes)
                .orElseThrow(
                        () -> new UsageException(tr("%s is not UTF-8 text; save it as UTF-8 and try again", name)));
    }

    private static byte[] upTo(int maxBytes, InputStream in, String name) throws IOException {
        byte[] bytes = in.readNBytes(maxBytes + 1);
        if (bytes.length > maxBytes) {
            throw new UsageException(tr("%s is larger than the limit of %,d bytes", name, maxBytes));
        }
        return bytes;
    }
}
