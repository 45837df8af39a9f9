package freyalab.kit.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;

/**
 * Signs a model's thoughts, and knows its own signatures again. They depend on the server's address and on no secret.
 * So they are the same in every run and outlive a restart, and a server at another address refuses them.
 *
 * @param signer the protocol and the server's address
 * @param fromScript the signatures that the script has given, which are sent as they are
 * @param bound whether a thought holds only in the conversation that led to it
 */
record Signatures(String signer, Set<String> fromScript, boolean bound) {
    private static final int DIGEST_CHARS = 24;

    /** Base64, as real signatures are. It holds {@code facts}, and only a digest of {@code text}. */
    String sign(String facts, String text) {
        return Base64.getEncoder().encodeToString((digest(facts, text) + facts).getBytes(UTF_8));
    }

    /** The facts in a signature, if this server gave it for this text. */
    Optional<String> verify(String signature, String text) {
        try {
            String decoded = new String(Base64.getDecoder().decode(signature), UTF_8);
            String facts = decoded.substring(Math.min(DIGEST_CHARS, decoded.length()));
            return sign(facts, text).equals(signature) ? Optional.of(facts) : Optional.empty();
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }

    /** Notes a signature that the script gave, and returns it. */
    String adopt(String signature) {
        fromScript.add(signer + "\n" + signature);
        return signature;
    }

    /** Whether this server gave a signature that covers no text. */
    boolean isOwn(String signature) {
        return fromScript.contains(signer + "\n" + signature)
                || verify(signature, "").isPresent();
    }

    private String digest(String facts, String text) {
        try {
            byte[] signed = String.join("\n", signer, facts, text).getBytes(UTF_8);
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(signed);
            return Base64.getEncoder().encodeToString(hash).substring(0, DIGEST_CHARS);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every Java has SHA-256", e);
        }
    }
}
