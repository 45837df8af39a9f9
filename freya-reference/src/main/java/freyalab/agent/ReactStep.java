package freyalab.agent;

/** What a reply in the text ReAct protocol comes to. */
public sealed interface ReactStep {
    /**
     * The model wants a tool.
     *
     * @param arguments meant to be a JSON object; not yet checked against the tool's schema
     */
    record Action(String thought, String name, String arguments) implements ReactStep {}

    /** The model speaks to the user. */
    record FinalAnswer(String thought, String text) implements ReactStep {}

    /** The reply breaks the format, and the model will be told how. */
    record Malformed(String problem) implements ReactStep {}
}
