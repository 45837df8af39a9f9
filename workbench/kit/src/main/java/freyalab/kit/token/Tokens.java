package freyalab.kit.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingRegistry;
import com.knuddels.jtokkit.api.EncodingType;
import com.knuddels.jtokkit.api.IntArrayList;
import freyalab.kit.text.Text;
import java.util.Arrays;
import java.util.List;

/** The tokens themselves, for the experiments to show and for the contract to compare with. */
public final class Tokens {
    private static final EncodingRegistry VOCABULARIES = Encodings.newLazyEncodingRegistry();

    private final Encoding encoding;

    public Tokens(EncodingType vocabulary) {
        encoding = VOCABULARIES.getEncoding(vocabulary);
    }

    public List<Integer> of(String text) {
        return encoding.encodeOrdinary(text).boxed();
    }

    public byte[] bytes(List<Integer> tokens) {
        var ids = new IntArrayList();
        tokens.forEach(ids::add);
        return encoding.decodeBytes(ids);
    }

    /** A character that the tokens hold only in part becomes U+FFFD. */
    public String text(List<Integer> tokens) {
        return new String(bytes(tokens), UTF_8);
    }

    /** Its text, or its bytes if they are not whole characters: {@code <E6 99>}. */
    public String label(int token) {
        byte[] bytes = bytes(List.of(token));
        String text = new String(bytes, UTF_8);
        return Arrays.equals(text.getBytes(UTF_8), bytes) ? text : "<" + Text.hex(bytes) + ">";
    }

    public Encoding encoding() {
        return encoding;
    }
}
