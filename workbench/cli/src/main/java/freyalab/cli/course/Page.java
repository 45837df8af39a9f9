package freyalab.cli.course;

import java.net.URI;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Markdown file of the course. It is written for the web site, which turns a marker such as {@code <!-- run: X -->}
 * into output or a figure. A course folder has words in the marker's place.
 */
record Page(String path, String text) {
    private static final String FENCE = "^ *(?<ticks>`{3,})(?s:.*?)^ *\\k<ticks>$";
    private static final Pattern QUOTE = Pattern.compile("(?m)^<!-- source: (\\S+) -->\\n" + FENCE);

    /** Code is matched too, so that a marker or a link that it shows as an example stays as it is. */
    private static final Pattern MARKER_OR_LINK = Pattern.compile("(?m)^<!-- (run|figure|proof|source): (.+) -->$"
            + "|!?\\[([^\\[\\]]*)]\\((?!\\w+:|#)([^\\s)#]+)[^\\s)]*\\)|" + FENCE + "|`[^`\\n]+`");

    /** Only the site's build reads this marker. A fence is matched too, so that an example in it stays. */
    private static final Pattern NUMBERS = Pattern.compile("(?m)^<!-- numbers: .+ -->$\\n?|(" + FENCE + ")");

    /** The language is the page's, whatever the user's is. */
    private record Notes(String run, String figure, String proof, String source, String leftOut) {}

    private static final Notes ENGLISH = new Notes(
            "> Run `./lab run %s` and read its output before you go on.",
            "> The web site draws this experiment as an interactive figure. Here it is text, and"
                    + " `./lab run %s --help` lists the options that you can try.",
            "> Run `./lab prove %s` to see which version breaks which rule.",
            "From %s:\n",
            "> Your teacher left this code out, because it is part of a solution.");
    private static final Notes CHINESE = new Notes(
            "> 请先运行 `./lab run %s`，看过输出再往下读。",
            "> 课程网站把这个实验画成了交互图。在这里它以文字显示，`./lab run %s --help` 会列出可以尝试的选项。",
            "> 运行 `./lab prove %s`，查看哪个版本违反了哪条规则。",
            "摘自 %s：\n",
            "> 这段代码属于答案，老师没有把它放进课程。");

    static boolean isPage(String path) {
        return path.endsWith(".md");
    }

    Page withoutQuotesOf(Set<String> sources) {
        return new Page(
                path,
                QUOTE.matcher(text).replaceAll(quote -> sources.contains(quote.group(1)) ? notes().leftOut() : "$0"));
    }

    /** As it reads in a folder that has these files. A link to any other file becomes its text. */
    String renderAmong(Set<String> files) {
        String shown = NUMBERS.matcher(text).replaceAll("$1");
        return MARKER_OR_LINK.matcher(shown).replaceAll(found -> Matcher.quoteReplacement(render(found, files)));
    }

    private String render(MatchResult found, Set<String> files) {
        if (found.group(1) != null) {
            return renderMarker(found.group(1), found.group(2), files);
        }
        boolean isDeadLink = found.group(4) != null && !leadsToOneOf(files, found.group(4));
        return isDeadLink ? found.group(3) : found.group();
    }

    private String renderMarker(String kind, String argument, Set<String> files) {
        return switch (kind) {
            case "run" -> notes().run().formatted(argument);
            case "figure" -> notes().figure().formatted(argument);
            case "proof" -> notes().proof().formatted(argument);
            default -> notes().source().formatted(files.contains(argument) ? linkTo(argument) : "`" + argument + "`");
        };
    }

    private String linkTo(String file) {
        String toRoot = path.replaceAll("[^/]", "").replace("/", "../");
        return "[`" + file.substring(file.lastIndexOf('/') + 1) + "`](" + toRoot + file + ")";
    }

    private boolean leadsToOneOf(Set<String> files, String link) {
        String target = URI.create(path).resolve(link).getPath();
        String folder = target.endsWith("/") ? target : target + "/";
        return files.contains(target) || files.stream().anyMatch(file -> file.startsWith(folder));
    }

    private Notes notes() {
        return path.endsWith(".zh-CN.md") ? CHINESE : ENGLISH;
    }
}
