package freyalab.kit.scripted;

import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The words in the agent's requests that scripted models look for, and those that they answer with. The agent does not
 * use this class. {@code AgentWordsTest} fails if the agent's wording and these constants differ.
 */
public final class AgentWords {
    /** Begins the text protocol's line with the model's reasoning. */
    public static final String THOUGHT = "Thought: ";

    /** Begins the text protocol's line with a tool call. */
    public static final String ACTION = "Action: ";

    /** Begins a tool's result in the text protocol. */
    public static final String OBSERVATION = "Observation: ";

    /** Begins the answer in the text protocol. */
    public static final String FINAL_ANSWER = "Final Answer: ";

    /** Begins the result of a call that failed. */
    public static final String ERROR = "Error: ";

    /** Begins the system text of a request for a summary. */
    public static final String SUMMARY_TASK = "Summarise the conversation";

    /** Is in the last message of a probe that looks for a refused message. */
    public static final String REFUSAL_PROBE = "This is only a connection test.";

    /** Is in the system text of a probe that measures the window. */
    public static final String WINDOW_PROBE = "This only measures the text below.";

    /** Ends the line before the schema, in the system text of a structured turn. */
    static final String SCHEMA_FOLLOWS = "It must fit this JSON Schema:";

    /** Begins the result of a call that the agent stopped waiting for. */
    static final String UNKNOWN = "Outcome unknown: ";

    /** Begins the result of a call that was not approved. */
    static final String DENIED = "Denied: ";

    /** Begins the earlier summary, in a request for a summary. */
    static final String SUMMARY_SO_FAR = "summary so far: ";

    /** Begins a user's message, in a request for a summary. */
    static final String USER_ENTRY = "user: ";

    /** The tool that offers more tools, and its argument. */
    static final String LOAD_TOOLBOX = "load_toolbox";

    static final String TOOLBOX_NAME = "name";

    /** The line with the time, which the agent adds to a user's message. A learner's layout may put it first. */
    static final Pattern CLOCK = Pattern.compile("\n{0,2}\\[Current time: [^\\]]{1,60}]");

    private AgentWords() {}

    /** What the user wrote in a message that the agent sent. */
    public static String withoutClock(String message) {
        return CLOCK.matcher(message).replaceAll("").strip();
    }

    /** Whether the agent sent this request only to see how the server takes it. */
    public static boolean isProbe(Request request) {
        List<Message> messages = request.messages();
        return !messages.isEmpty()
                && (messages.get(0).content().contains(WINDOW_PROBE)
                        || messages.get(messages.size() - 1).content().contains(REFUSAL_PROBE));
    }

    /** The same, for a request's body. */
    public static boolean isProbe(String body) {
        return body.contains(WINDOW_PROBE) || body.contains(REFUSAL_PROBE);
    }

    /** A tool call in the text protocol, with the thought before it. */
    public static String action(String thought, ToolCall call) {
        return THOUGHT + thought + "\n" + ACTION + call.name() + "(" + call.arguments() + ")";
    }
}
