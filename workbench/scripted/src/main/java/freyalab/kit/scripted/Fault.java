package freyalab.kit.scripted;

import freyalab.support.FreyaException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a vendor or a network does to a reply. Several can apply at once. */
public sealed interface Fault {
    /**
     * An error status in place of the reply. The script is not asked.
     *
     * @param code the error's {@code code}, such as {@code insufficient_quota}
     * @param retryAfter sent as {@code Retry-After}, rounded up to seconds, and as {@code retry-after-ms}
     */
    record Status(int status, String code, @Nullable Duration retryAfter) implements Fault {
        public Status {
            require(status >= 400 && status <= 599, "a fault's status must be from 400 to 599");
        }

        public Status(int status) {
            this(status, "scripted_fault", null);
        }

        public static Status rateLimit(Duration retryAfter) {
            return new Status(429, "rate_limit_exceeded", retryAfter);
        }
    }

    /** The body ends after so many bytes. */
    record Cut(int afterBytes) implements Fault {
        public Cut {
            require(afterBytes >= 0, "a cut cannot come before byte 0");
        }
    }

    /** After so many bytes the connection stays open and silent. */
    record Stall(int afterBytes) implements Fault {
        public Stall {
            require(afterBytes >= 0, "a stall cannot come before byte 0");
        }
    }

    /** So many pieces of the reply arrive, and no more. Of a reply that is not streamed, the first half arrives. */
    record Unfinished(int afterPieces, Ending ending) implements Fault {
        public enum Ending {
            /** The body ends as a whole one does, so only its content shows that something is missing. */
            CLOSED,
            /** The connection breaks. */
            DROPPED,
            /** The connection stays open and silent. */
            STALLED
        }

        public Unfinished {
            require(afterPieces >= 0, "a reply cannot end before piece 0");
        }
    }

    /** A pause before each chunk. */
    record Drip(Duration gap) implements Fault {
        public Drip {
            require(!gap.isNegative(), "a drip's gap cannot be negative");
        }
    }

    /** Status 200, so many pieces of the reply, and then an error object in place of the rest. */
    record ErrorInside(int afterPieces) implements Fault {
        public ErrorInside {
            require(afterPieces >= 0, "an error cannot come before piece 0");
        }
    }

    /** Status 200 and an empty reply, whose finish reason says that the vendor's filter stopped it. */
    record Blocked() implements Fault {}

    /** The finish reason says that the reply has reached the output limit. */
    record OutputLimit() implements Fault {}

    /** The whole body arrives in one chunk. */
    record OneChunk() implements Fault {}

    /** A chunk ends at every point inside a character. */
    record SplitCharacters() implements Fault {}

    /** The reply's text is divided into events at these indexes, and nowhere else. */
    record SplitText(List<Integer> indexes) implements Fault {
        public SplitText {
            require(indexes.stream().allMatch(index -> index > 0), "a text cannot be split before its first character");
            indexes = indexes.stream().sorted().distinct().toList();
        }
    }

    /** No chunk has more than so many bytes. With 1 or 2, every Chinese character and emoji is cut. */
    record TinyChunks(int bytes) implements Fault {
        public TinyChunks {
            require(bytes > 0, "a chunk must have at least 1 byte");
        }
    }

    /** Each event arrives in two chunks. The cut is inside its first multi-byte character, or else in the middle. */
    record SplitChunks() implements Fault {}

    /** Each closing thought tag is split across two events, and each opening tag too if that is asked for. */
    record SplitTags(boolean openingTagsToo) implements Fault {
        public SplitTags() {
            this(false);
        }
    }

    /** In OpenAI's protocol, the pieces of parallel tool calls take turns in the stream. */
    record InterleavedCalls() implements Fault {}

    /** A stream's lines end with CRLF, and a comment comes before each event, as from some gateways. */
    record CrlfAndComments() implements Fault {}

    /** A stream's lines begin with {@code data:} and no space, which the standard allows. */
    record NoSpaceAfterColon() implements Fault {}

    private static void require(boolean valid, String rule) {
        if (!valid) {
            throw new FreyaException(rule);
        }
    }
}
