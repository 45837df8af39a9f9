package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The demo model's rules for workspace files. */
final class FileRules {
    private static final String PATH =
            "(?:the )?(?:file )?[\"'`]?([\\p{L}\\p{N}_./-]{0,200}[./][\\p{L}\\p{N}_-]{1,80})";
    private static final Pattern WRITE =
            Pattern.compile("(?is)\\b(?:write|save) \"?(.{1,2000}?)\"? (?:to|in|into) " + PATH);
    private static final Pattern DELETE = Pattern.compile("(?i)(?:\\bdelete |\\bremove |删除 ?)" + PATH);
    private static final Pattern READ =
            Pattern.compile("(?i)(?:\\b(?:read|open|show|what is in|what's in|what does) |读取? ?)" + PATH);
    private static final Pattern LIST = Pattern.compile(
            "(?i)(?:\\b(?:list|what|which)\\b.{0,20}\\b(?:files|workspace)\\b|列出文件)(?: in (?!the |my )([\\w./-]*[\\w/]))?");

    private FileRules() {}

    static Optional<AssistantMessage> reply(Turn turn) {
        return turn.find(WRITE)
                .map(m -> run(turn, "write_file", Map.of("path", m.group(2), "content", m.group(1)), ""))
                .or(() -> turn.find(DELETE).map(m -> run(turn, "delete_file", Map.of("path", m.group(1)), "")))
                .or(() -> turn.find(READ)
                        .map(m -> run(turn, "read_file", Map.of("path", m.group(1)), m.group(1) + " says:\n")))
                .or(() -> turn.find(LIST)
                        .map(m -> m.group(1) == null ? "." : m.group(1))
                        .map(folder -> run(turn, "list_dir", Map.of("path", folder), "The folder holds:\n")));
    }

    private static AssistantMessage run(Turn turn, String tool, Map<String, Object> arguments, String prefix) {
        return turn.use(
                "files",
                tool,
                arguments,
                result -> DemoModel.say("The result is in.", prefix + Summaries.start(result, 600)));
    }
}
