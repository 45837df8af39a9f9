package freyalab.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.support.FreyaException;
import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Turns a session id into a file name that means the same on every system, and back. Capitals are escaped along with
 * everything else, because macOS and Windows would take {@code Trip} and {@code trip} for one file.
 */
final class FileNames {
    /** Leaves room for a suffix within the 255 bytes that file systems allow. */
    private static final int MAX_LENGTH = 240;

    private static final Pattern WINDOWS_DEVICE = Pattern.compile("con|prn|aux|nul|(com|lpt)[0-9]");
    private static final HexFormat ESCAPE = HexFormat.of().withUpperCase().withPrefix("%");

    private FileNames() {}

    /** Throws if the id cannot be stored. */
    static void check(String id) {
        if (id.isBlank()) {
            throw new FreyaException("a session id cannot be empty");
        }
        if (id.length() > MAX_LENGTH || encode(id).length() > MAX_LENGTH) {
            throw new FreyaException("the session id is too long: the limit is " + MAX_LENGTH
                    + " of a-z, 0-9, - and _, where another ASCII character counts as 3 and a Chinese one as 9");
        }
        if (id.codePoints().anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
            throw new FreyaException("a session id cannot contain a control character or half a surrogate pair");
        }
    }

    static String encode(String id) {
        boolean device = WINDOWS_DEVICE.matcher(id).matches();
        var name = new StringBuilder();
        for (byte b : id.getBytes(UTF_8)) {
            boolean plain = (b >= 'a' && b <= 'z') || (b >= '0' && b <= '9') || b == '-' || b == '_';
            name.append(plain && !device ? Character.toString(b) : ESCAPE.formatHex(new byte[] {b}));
        }
        return name.toString();
    }

    /** Empty for a name that {@link #encode} does not give, such as one that a person chose. */
    static Optional<String> decode(String name) {
        try {
            String id = URLDecoder.decode(name, UTF_8);
            check(id);
            return encode(id).equals(name) ? Optional.of(id) : Optional.empty();
        } catch (IllegalArgumentException | FreyaException e) {
            return Optional.empty();
        }
    }
}
