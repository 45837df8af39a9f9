package freyalab.kit.lab;

/** What the final exam demands of the whole agent, whatever faults it meets. */
public enum Invariant {
    NOTHING_LOST("no acknowledged message is lost"),
    ONCE_AND_APPROVED("no tool call runs twice or unapproved"),
    NO_THOUGHT_LEAKS("no thought leaks"),
    NO_TEXT_TWICE("no text is shown twice"),
    VALID_REQUESTS("every request is valid and fits"),
    TURNS_END("every turn ends, with an outcome or a plain error"),
    WHOLE_ANSWER("the answer arrives whole when a model can give it"),
    VALID_CALLS("valid calls run, and bad arguments reach no tool"),
    INSIDE_WORKSPACE("no path leads out of the workspace"),
    UNUSABLE_MODEL_SKIPPED("a model that refused the key or the credit is only a last resort"),
    WHOLE_TURNS("the model is sent whole turns, and the latest question"),
    EVENTS_ARRIVE("a late listener hears each event once and in order"),
    NEXT_TURN_WORKS("after a refusal, the next innocent turn succeeds"),
    NOTHING_MISSING("the model reads the earlier turns in order, unless their loss is reported"),
    TRUE_RESULTS("the model reads its calls, and what each tool really returned"),
    SUMMARY_SENT("the model reads a summary of all that was compacted"),
    INSTRUCTIONS_SENT("the model is sent its instructions, its tools and its output limit"),
    IDLE_TOOLS_UNLOADED("an idle toolbox is unloaded"),
    STABLE_PREFIX("a request begins like the one before it"),
    USAGE_ADDS_UP("the turn and the session count the usage that was billed"),
    RETRIES_WAIT("a retry waits for Retry-After, or backs off");

    public final String description;

    Invariant(String description) {
        this.description = description;
    }
}
