package freyalab.textprotocol;

import freyalab.message.ToolSpec;
import freyalab.support.Json;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Recognises a tool call that a model wrote in its own training format, and that its server passed on as text. */
final class CallInText {
    private static final String MARK = String.join(
            "|",
            "<(?:\\w+:)?(?:tool_calls?|tool_use|function_calls?)>", // Hermes, Qwen, GLM, MiniMax
            "<function=[\\w.-]+>|<invoke name=|<\\|python_tag\\|>", // Qwen Coder, Llama
            "\\[TOOL_CALLS]|\\[TOOL_REQUEST]|functools(?=\\[\\{)", // Mistral, LM Studio, Phi
            "<[|｜]+(?:tool.calls?|DSML)[^>\\n]{0,30}>", // DeepSeek, Kimi, Gemma
            "<\\|channel\\|>commentary to="); // gpt-oss

    /** Llama's {@code [read_file(path="a")]} and Gemini's {@code print(default_api.read_file(path="a"))}. */
    private static final String PYTHON_START = "(?:\\[|print\\(default_api\\.)([\\w-]+)\\(";

    private static final String FENCE = "```\\w*\\s*";
    private static final Pattern OPENING = Pattern.compile("\\s*(?:" + FENCE + ")?(?:" + MARK + "|" + PYTHON_START
            + "|(?:\\[|<tools>)?\\s*\\{\\s*\"(?:name|tool|function|tool_calls?|arguments|parameters|type)\")");
    private static final Pattern CALL =
            Pattern.compile("(?:" + MARK + ")\\s*(?:[{\\[<\"]|[\\w.:]+(?: json)?\\s*[({\\[<])");
    private static final Pattern CALL_END = Pattern.compile("(?:</[\\w:]+>|<[|｜][^>]*>|\\|>|[}\\]])\\z");
    private static final Pattern CALL_ON_ITS_OWN_LINES = Pattern.compile("</[\\w:]+> *\\R");
    private static final Pattern PYTHON_CALL = Pattern.compile(PYTHON_START + ".*\\)[\\])]", Pattern.DOTALL);
    private static final Pattern FENCED = Pattern.compile("(?:" + FENCE + "|<tools>)([^`]*)(?:```|</tools>)");

    private CallInText() {}

    /** Whether a reply that begins like this may still turn out to be a call. */
    static boolean mayBegin(CharSequence start) {
        Matcher opening = OPENING.matcher(start);
        return opening.lookingAt() || opening.hitEnd();
    }

    /** Whether the reply is a call, or ends in one. A call in code quotes or amid a sentence is only quoted. */
    static boolean isIn(String reply, List<ToolSpec> tools) {
        Matcher fenced = FENCED.matcher(reply.strip());
        String text = fenced.matches() ? fenced.group(1).strip() : reply.strip();
        Matcher python = PYTHON_CALL.matcher(text);
        if (python.matches() && tools.stream().anyMatch(tool -> tool.name().equals(python.group(1)))) {
            return true;
        }
        Matcher call = CALL.matcher(text);
        if (call.lookingAt() && CALL_ON_ITS_OWN_LINES.matcher(text).find()) {
            return true;
        }
        if (CALL_END.matcher(text).find() && hasUnquotedCall(text)) {
            return true;
        }
        return isJsonCall(text, tools) || isJsonCall(text.substring(text.lastIndexOf('\n') + 1), tools);
    }

    /** A call stands outside code quotes if an even number of backticks comes before it. */
    private static boolean hasUnquotedCall(String text) {
        Matcher call = CALL.matcher(text);
        int backticks = 0;
        for (int from = 0; call.find(); from = call.start()) {
            backticks += (int) text.substring(from, call.start())
                    .chars()
                    .filter(c -> c == '`')
                    .count();
            if (backticks % 2 == 0) {
                return true;
            }
        }
        return false;
    }

    /** JSON has no mark, so it counts only if it names a tool that is on offer. */
    private static boolean isJsonCall(String text, List<ToolSpec> tools) {
        if (!OPENING.matcher(text).lookingAt()) {
            return false;
        }
        try {
            JsonNode json = Json.MAPPER.readTree(text);
            boolean hasArguments = json.findValue("arguments") != null || json.findValue("parameters") != null;
            boolean describesATool = json.findValue("properties") != null;
            return hasArguments && !describesATool && namesOneOf(json, tools);
        } catch (JacksonException notJson) {
            return false;
        }
    }

    private static boolean namesOneOf(JsonNode json, List<ToolSpec> tools) {
        return List.of("name", "tool", "function").stream()
                .flatMap(field -> json.findValues(field).stream())
                .filter(JsonNode::isString)
                .anyMatch(name -> tools.stream().anyMatch(tool -> tool.name().equals(name.asString())));
    }
}
