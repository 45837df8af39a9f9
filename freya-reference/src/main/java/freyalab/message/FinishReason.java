package freyalab.message;

/** Why the model stopped writing. */
public enum FinishReason {
    /** It had finished its answer. */
    STOP,
    /** It wants the results of its tool calls. */
    TOOL_CALLS,
    /** It ran out of output tokens. The text is incomplete, and no tool call in it may run. */
    LENGTH
}
