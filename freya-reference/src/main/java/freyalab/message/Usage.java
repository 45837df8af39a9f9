package freyalab.message;

import freyalab.support.Api;
import org.jspecify.annotations.Nullable;

/**
 * Tokens, as the provider counted them.
 *
 * @param cached the part of {@code prompt} that came from the provider's prefix cache
 */
@Api
public record Usage(long prompt, long completion, long cached) {
    public static final Usage NONE = new Usage(0, 0, 0);

    /** Unknown (null) if either part is. */
    public static @Nullable Usage sum(@Nullable Usage first, @Nullable Usage second) {
        return first == null || second == null ? null : first.plus(second);
    }

    public Usage plus(Usage other) {
        return new Usage(prompt + other.prompt, completion + other.completion, cached + other.cached);
    }
}
