package freyalab.message;

import org.jspecify.annotations.Nullable;

/**
 * A model's complete answer to one request.
 *
 * @param usage null when the provider reported none, which is not the same as zero
 */
public record Reply(
        AssistantMessage message,
        FinishReason finish,
        @Nullable Usage usage) {}
