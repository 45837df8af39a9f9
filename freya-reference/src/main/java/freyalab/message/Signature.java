package freyalab.message;

/**
 * A token that a vendor attaches to a reply or a call, with the name of who made it. Any other vendor refuses it.
 *
 * <p>A message holds the two as one {@link #text}, so that code which copies the signature cannot lose the signer.
 *
 * @param value the vendor's token, unchanged
 * @param signer empty if it is not known, as in a session that was stored without signers
 */
public record Signature(String value, String signer) {
    private static final String SEPARATOR = "\nsigned by ";

    /** Reads {@link AssistantMessage#signature} or {@link ToolCall#signature}. */
    public static Signature parse(String text) {
        int at = text.lastIndexOf(SEPARATOR);
        return at < 0
                ? new Signature(text, "")
                : new Signature(text.substring(0, at), text.substring(at + SEPARATOR.length()));
    }

    /** The form that a message holds. */
    public String text() {
        return signer.isEmpty() ? value : value + SEPARATOR + signer;
    }
}
