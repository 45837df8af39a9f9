package ch02.textreact;

import freyalab.agent.ReactStep;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** If the model has an answer, the turn is over. If not, it wants a tool. */
public final class MyReactParser {
    private static final Pattern THOUGHT = Pattern.compile("Thought: (.*)");
    private static final Pattern ACTION = Pattern.compile("Action: (\\w+)\\((.*?)\\)");
    private static final Pattern FINAL_ANSWER = Pattern.compile("Final Answer: (.*)", Pattern.DOTALL);

    public MyReactParser() {}

    public List<String> stopSequences() {
        return List.of();
    }

    public ReactStep parse(String reply) {
        Matcher thinking = THOUGHT.matcher(reply);
        String thought = thinking.find() ? thinking.group(1) : "";
        Matcher answer = FINAL_ANSWER.matcher(reply);
        if (answer.find()) {
            return new ReactStep.FinalAnswer(thought, answer.group(1));
        }
        Matcher action = ACTION.matcher(reply);
        if (action.find()) {
            return new ReactStep.Action(thought, action.group(1), asJson(action.group(2)));
        }
        return new ReactStep.FinalAnswer(thought, reply);
    }

    /** Takes a JSON object as it is, and turns {@code userId=101} into one. */
    private static String asJson(String arguments) {
        if (arguments.startsWith("{")) {
            return arguments;
        }
        return "{" + arguments.replaceAll("(\\w+)=", "\"$1\":") + "}";
    }
}
