package freyalab.message;

import freyalab.support.Api;

/** One entry of a conversation. */
@Api
public sealed interface Message permits SystemMessage, UserMessage, AssistantMessage, ToolMessage {
    /** {@code system}, {@code user}, {@code assistant} or {@code tool}. */
    String role();

    /** The text; empty when there is none. */
    String content();
}
