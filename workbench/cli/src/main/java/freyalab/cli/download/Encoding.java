package freyalab.cli.download;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import freyalab.kit.text.Text;
import freyalab.kit.text.TextFiles;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Turns a student's bytes into text. Valid UTF-8 is always read as UTF-8: most of it is valid GBK too, so the encoding
 * that the teacher gave for one student would garble the files of all others.
 *
 * @param other for the files that are not UTF-8
 */
record Encoding(Charset other) {
    /** In GBK and Shift JIS, the second byte of a character can be that of a backslash. */
    private static final Pattern NOT_ASCII = Pattern.compile("[\\x80-\\xFF]|(?<=[\\x80-\\xFF])\\\\");

    /** Empty if the bytes are text in neither encoding. */
    Optional<String> text(byte[] bytes) {
        // UTF-16 without a byte order mark can be valid UTF-8, with a NUL after each letter.
        return TextFiles.decode(bytes).filter(Encoding::hasNoNul).or(() -> inOther(bytes));
    }

    /** Bytes that are not text are written as {@code %D5}, so that two names never become one. */
    String fileName(byte[] bytes) {
        return text(bytes)
                .orElseGet(() -> NOT_ASCII
                        .matcher(new String(bytes, ISO_8859_1))
                        .replaceAll(found ->
                                Text.format("%%%02X", (int) found.group().charAt(0))));
    }

    private Optional<String> inOther(byte[] bytes) {
        try {
            String text = other.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return Optional.of(text.replaceFirst("^\uFEFF", "")).filter(Encoding::hasNoNul);
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }

    private static boolean hasNoNul(String text) {
        return text.indexOf('\0') < 0;
    }
}
