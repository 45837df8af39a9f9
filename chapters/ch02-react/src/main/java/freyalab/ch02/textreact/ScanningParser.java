package freyalab.ch02.textreact;

import freyalab.agent.ReactStep;
import freyalab.support.Json;
import freyalab.textprotocol.ReactParser;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

/** A second right solution: it reads line by line, and rewrites the arguments as JSON one character at a time. */
public final class ScanningParser implements ReactParser {
    private static final Pattern LABEL =
            Pattern.compile("(\\*\\*|)(Thought|Action|Observation|Final Answer)(\\1[:：]|[:：]\\1)");

    public ScanningParser() {}

    @Override
    public List<String> stopSequences() {
        return List.of("\nObservation:", "\nObservation：", "\n**Observation:");
    }

    @Override
    public ReactStep parse(String reply) {
        var thought = new StringBuilder();
        boolean labelled = false;
        int offset = 0;
        for (String line : reply.split("\n", -1)) {
            Matcher label = LABEL.matcher(line);
            int textStart = label.lookingAt() ? label.end() : 0;
            if (textStart > 0 && !label.group(2).equals("Thought")) {
                String rest = reply.substring(offset + textStart).stripLeading();
                return switch (label.group(2)) {
                    case "Action" -> action(thought.toString().strip(), rest);
                    case "Observation" -> new ReactStep.Malformed("观察结果只能来自工具");
                    default -> new ReactStep.FinalAnswer(thought.toString().strip(), rest);
                };
            }
            labelled |= textStart > 0;
            thought.append(line.substring(textStart)).append('\n');
            offset += line.length() + 1;
        }
        return labelled ? new ReactStep.Malformed("思考之后要有行动或回答") : new ReactStep.FinalAnswer("", reply);
    }

    private static ReactStep action(String thought, String text) {
        int open = text.indexOf('(');
        if (open < 0 || !text.substring(0, open).matches("[\\w.-]+")) {
            return new ReactStep.Malformed("行动要写成 名称(参数)");
        }
        var json = new StringBuilder();
        char quote = 0;
        for (int i = open + 1; i < text.length(); i++) {
            char c = text.charAt(i);
            if (quote != 0 && c == '\\' && i + 1 < text.length()) {
                char escaped = text.charAt(++i);
                json.append(escaped == '\'' ? "" : "\\").append(escaped);
            } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
                quote = quote == 0 ? c : 0;
                json.append('"');
            } else if (quote != 0) {
                json.append(c == '"' ? "\\" : "").append(c);
            } else if (c == '=') {
                int name = json.length();
                while (name > 0 && Character.isJavaIdentifierPart(json.charAt(name - 1))) {
                    name--;
                }
                json.insert(name, '"').append("\":");
            } else if (c == ')') {
                return action(thought, text.substring(0, open), json.toString().strip());
            } else {
                json.append(c);
            }
        }
        return new ReactStep.Malformed("行动缺少右括号");
    }

    private static ReactStep action(String thought, String name, String arguments) {
        try {
            String object = arguments.startsWith("{") ? arguments : "{" + arguments + "}";
            var reader = Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);
            return new ReactStep.Action(thought, name, reader.readTree(object).toString());
        } catch (JacksonException e) {
            return new ReactStep.Malformed("无法读取参数");
        }
    }
}
