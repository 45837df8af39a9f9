package freyalab.textprotocol;

import freyalab.agent.ReactStep;
import freyalab.support.Json;
import freyalab.support.LabOnly;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Reads the text ReAct protocol. The first action or answer decides: whatever follows an action was written before the
 * tool ran, so it is invented.
 */
@LabOnly
public final class TextReact implements ReactParser {
    /** A label starts a line. It may be bold, with its colon inside or outside, and the colon may be full-width. */
    private static final Pattern LABEL = Pattern.compile(
            "(?im)^[ \\t#>]*+(\\*{0,2})(?<name>thought|action|observation|final answer)(?:\\1 ?[:：]|[:：]\\1?)");

    private static final Pattern CALL = Pattern.compile("[\\s*`]*+(?<name>[\\w.-]++) *\\(");

    /** Strings are matched whole, so that the punctuation inside them is passed over. */
    private static final Pattern STRING_OR_PUNCTUATION =
            Pattern.compile("(?s)\"(?:[^\"\\\\]|\\\\.)*+\"?|'(?:[^'\\\\]|\\\\.)*+'?|[=)]");

    public TextReact() {}

    /** Ends generation where the model would start to imagine a result. Some servers ignore it. */
    @Override
    public List<String> stopSequences() {
        return List.of("\nObservation:");
    }

    @Override
    public ReactStep parse(String reply) {
        Matcher label = LABEL.matcher(reply);
        if (!label.find()) {
            return new ReactStep.FinalAnswer("", reply.stripLeading());
        }
        while (label.group("name").equalsIgnoreCase("thought")) {
            if (!label.find()) {
                return new ReactStep.Malformed("a Thought must be followed by an Action or a Final Answer");
            }
        }
        String thought =
                LABEL.matcher(reply.substring(0, label.start())).replaceAll("").strip();
        String rest = reply.substring(label.end());
        return switch (label.group("name").toLowerCase(Locale.ROOT)) {
            case "action" -> action(thought, rest);
            case "final answer" -> new ReactStep.FinalAnswer(thought, rest.stripLeading());
            default -> new ReactStep.Malformed("only a tool can give an Observation; write an Action to get one");
        };
    }

    private static ReactStep action(String thought, String text) {
        Matcher call = CALL.matcher(text);
        if (!call.lookingAt()) {
            return new ReactStep.Malformed("an Action must look like tool_name({\"argument\": \"value\"})");
        }
        var arguments = new StringBuilder();
        Matcher token = STRING_OR_PUNCTUATION.matcher(text.substring(call.end()));
        while (token.find()) {
            if (token.group().equals(")")) {
                token.appendReplacement(arguments, "");
                return action(thought, call.group("name"), arguments.toString().strip());
            }
            token.appendReplacement(arguments, token.group().equals("=") ? ":" : "$0");
        }
        return new ReactStep.Malformed("the Action has no closing parenthesis");
    }

    /** A JSON object goes on as it is. {@code userId=101} arrives here as {@code userId:101}, which is nearly one. */
    private static ReactStep action(String thought, String name, String arguments) {
        if (arguments.startsWith("{")) {
            return new ReactStep.Action(thought, name, arguments);
        }
        try {
            var named = Json.MAPPER
                    .reader()
                    .with(JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
                    .with(JsonReadFeature.ALLOW_SINGLE_QUOTES)
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree("{" + arguments + "}");
            return new ReactStep.Action(thought, name, named.toString());
        } catch (JacksonException e) {
            return new ReactStep.Malformed("the arguments of " + name + " must be one JSON object");
        }
    }
}
