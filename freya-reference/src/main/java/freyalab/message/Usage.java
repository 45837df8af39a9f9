package freyalab.message;

import freyalab.support.Api;
import org.jspecify.annotations.Nullable;

/**
 * Tokens, as the provider counted them.
 *
 * @param cached the part of {@code prompt} that came from the provider's prefix cache
 * @param cacheWrites the part of {@code prompt} that was stored in that cache, where storing has its own price
 */
@Api
public record Usage(long prompt, long completion, long cached, long cacheWrites) {
    public static final Usage NONE = new Usage(0, 0, 0);

    /** With no cache writes. */
    public Usage(long prompt, long completion, long cached) {
        this(prompt, completion, cached, 0);
    }

    /** Unknown (null) if either part is. */
    public static @Nullable Usage sum(@Nullable Usage first, @Nullable Usage second) {
        return first == null || second == null ? null : first.plus(second);
    }

    public Usage plus(Usage other) {
        return new Usage(
                prompt + other.prompt,
                completion + other.completion,
                cached + other.cached,
                cacheWrites + other.cacheWrites);
    }
}
