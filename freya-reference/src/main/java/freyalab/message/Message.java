package freyalab.message;

/** One entry of a conversation. */
public sealed interface Message permits SystemMessage, UserMessage, AssistantMessage, ToolMessage {
    /** {@code system}, {@code user}, {@code assistant} or {@code tool}. */
    String role();

    /** The text; empty when there is none. */
    String content();
}
