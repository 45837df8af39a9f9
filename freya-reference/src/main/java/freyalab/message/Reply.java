package freyalab.message;

import org.jspecify.annotations.Nullable;

/**
 * A model's complete answer to one request.
 *
 * @param usage null when the provider reported none, which is not the same as zero
 * @param endsInThought a thought was opened and never closed, so a part of the answer may be hidden in it
 */
public record Reply(
        AssistantMessage message,
        FinishReason finish,
        @Nullable Usage usage,
        boolean endsInThought) {
    public Reply(AssistantMessage message, FinishReason finish, @Nullable Usage usage) {
        this(message, finish, usage, false);
    }
}
