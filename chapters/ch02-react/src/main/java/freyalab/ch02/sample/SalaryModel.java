package freyalab.ch02.sample;

import freyalab.message.Message;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import java.util.List;

/** A scripted model that checks a salary against a limit. Like a real one, it makes up a figure when it has none. */
public record SalaryModel(int user, int limit) {
    private static final String GUESS = "8000";
    private static final String THOUGHT = "I need the salary first.";

    public String question() {
        return "Does user " + user + " earn more than " + limit + "?";
    }

    public String rightArguments() {
        return "{\"userId\": " + user + "}";
    }

    /** With native tool calls. It starts with the arguments given, and corrects them once if they cause an error. */
    public Reply reply(Request request, String firstArguments) {
        if (request.tools().isEmpty()) {
            return ScriptedChat.says(verdict(GUESS));
        }
        Message last = ScriptedChat.last(request);
        if (!(last instanceof ToolMessage result)) {
            return ScriptedChat.calls(THOUGHT, new ToolCall("first", "get_salary", firstArguments));
        }
        boolean correctable = result.callId().equals("first") && !firstArguments.equals(rightArguments());
        if (correctable && result.content().startsWith("Error")) {
            return ScriptedChat.calls("I will mend my call.", new ToolCall("second", "get_salary", rightArguments()));
        }
        return ScriptedChat.says(verdict(result.content()));
    }

    /**
     * Its first reply in the text protocol. Unless a stop sequence ends it, it also makes up the observation and the
     * answer.
     */
    public String firstText(List<String> stopSequences) {
        String whole = "Thought: %s\nAction: get_salary(userId=%s)\nObservation: %s\n%s"
                .formatted(THOUGHT, user, GUESS, textAfter(GUESS));
        int end = stopSequences.stream()
                .mapToInt(whole::indexOf)
                .filter(index -> index >= 0)
                .min()
                .orElse(whole.length());
        return whole.substring(0, end);
    }

    public String textAfter(String observation) {
        return "Final Answer: " + verdict(observation);
    }

    private String verdict(String salary) {
        if (!salary.matches("\\d+")) {
            return "I could not find out. " + salary;
        }
        return (Integer.parseInt(salary) > limit ? "Yes" : "No") + ": user " + user + " earns " + salary + ".";
    }
}
