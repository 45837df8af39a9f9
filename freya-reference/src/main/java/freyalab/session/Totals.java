package freyalab.session;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The last field of each line in a large file. With it, a list of sessions need not read the lines before the last.
 *
 * <p>The field holds its own position in the file. If a person has added or removed anything before it, the position
 * is wrong, and the totals are not used.
 */
record Totals(int messages, boolean archived) {
    /** A smaller file is read whole, so its lines have no totals. */
    static final int FROM_BYTE = 256 * 1024;

    private static final int LONGEST_FIELD = 128;
    private static final Pattern AT_THE_END = Pattern.compile(
            ",\"totals\":\\{\"at\":(\\d{1,18}),\"messages\":(\\d{1,9}),\"archived\":(true|false)}}\n\\z");

    /** The record as it is stored when it starts at this byte of the file. */
    byte[] addTo(byte[] record, long start) {
        int closingBrace = record.length - 1;
        long at = start + closingBrace;
        if (at < FROM_BYTE) {
            return record;
        }
        byte[] field = (",\"totals\":{\"at\":" + at + ",\"messages\":" + messages + ",\"archived\":" + archived + "}}")
                .getBytes(ISO_8859_1);
        byte[] line = Arrays.copyOf(record, closingBrace + field.length);
        System.arraycopy(field, 0, line, closingBrace, field.length);
        return line;
    }

    /** Empty unless the file ends with totals that are in their place. */
    static Optional<Totals> read(Storage storage, SessionInfo file) throws IOException {
        if (file.bytes() < FROM_BYTE) {
            return Optional.empty();
        }
        long from = file.bytes() - LONGEST_FIELD;
        try (InputStream in = storage.read(file.id(), from)) {
            Matcher field = AT_THE_END.matcher(new String(in.readNBytes(LONGEST_FIELD), ISO_8859_1));
            return field.find() && Long.parseLong(field.group(1)) == from + field.start()
                    ? Optional.of(new Totals(Integer.parseInt(field.group(2)), Boolean.parseBoolean(field.group(3))))
                    : Optional.empty();
        }
    }
}
