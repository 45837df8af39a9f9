package freyalab.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.support.Api;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An image, a sound or a PDF that goes with a user's message. Immutable. The data of an attachment in a stored session
 * stays on disk, and only {@link #base64} reads it.
 */
@Api
public final class Attachment {
    /** All that is known without the data. Two attachments are equal if these are. */
    private record Facts(String name, String mediaType, String description, long size, String sha256) {}

    private final Facts facts;
    private final Supplier<String> base64;

    /**
     * @param mediaType such as {@code image/png}
     * @param description stands in for the content when a model cannot take it; empty when there is none
     */
    public Attachment(String name, String mediaType, String base64, String description) {
        this(new Facts(name, mediaType, description, decodedSize(base64), sha256(base64)), () -> base64);
    }

    private Attachment(Facts facts, Supplier<String> base64) {
        this.facts = facts;
        this.base64 = base64;
    }

    /** An equal attachment that holds no data, and gets the same Base64 text from {@code source} each time. */
    public Attachment backedBy(Supplier<String> source) {
        return new Attachment(facts, source);
    }

    public String name() {
        return facts.name();
    }

    public String mediaType() {
        return facts.mediaType();
    }

    /** The data. Each call may read it from disk, so do not keep the result. */
    public String base64() {
        return base64.get();
    }

    public String description() {
        return facts.description();
    }

    /** The size of the data in bytes, before Base64 encoding. */
    public long size() {
        return facts.size();
    }

    /** The capability that a model needs for it: {@code image}, {@code audio} or {@code pdf}. */
    public String kind() {
        return mediaType().equals("application/pdf") ? "pdf" : mediaType().split("/", 2)[0];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Attachment that && facts.equals(that.facts);
    }

    @Override
    public int hashCode() {
        return facts.hashCode();
    }

    @Override
    public String toString() {
        return "Attachment[" + name() + ", " + mediaType() + ", " + size() + " bytes]";
    }

    private static long decodedSize(String base64) {
        int padding = base64.endsWith("==") ? 2 : base64.endsWith("=") ? 1 : 0;
        return (base64.length() - padding) * 3L / 4;
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every Java has SHA-256", e);
        }
    }
}
