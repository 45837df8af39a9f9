package freyalab.kit.work;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads Java source as a list of tokens. Unlike the compiler, it takes linear time for any text, and never fails. */
public final class JavaText {
    private static final Pattern TOKEN = Pattern.compile(String.join(
            "|",
            "//[^\\r\\n]*+",
            "/\\*(?:[^*]++|\\*(?!/))*+(?:\\*/)?",
            "\"\"\"(?:[^\"\\\\]++|\\\\[\\s\\S]|\"(?!\"\"))*+(?:\"\"\")?",
            "\"(?:[^\"\\\\\\r\\n]++|\\\\.)*+\"?",
            "'(?:[^'\\\\\\r\\n]++|\\\\.)*+'?",
            "\\p{javaJavaIdentifierPart}++",
            "\\S"));
    private static final Set<String> TYPE_KEYWORDS = Set.of("class", "interface", "enum", "record");

    private JavaText() {}

    /** Without comments and white space. */
    public static List<String> tokens(String source) {
        return matches(source).stream().map(MatchResult::group).toList();
    }

    public static Set<String> topLevelTypes(String source) {
        var names = new LinkedHashSet<String>();
        List<String> tokens = tokens(source);
        int depth = 0;
        for (int i = 0; i + 1 < tokens.size(); i++) {
            String token = tokens.get(i);
            depth += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
            if (depth == 0 && TYPE_KEYWORDS.contains(token) && isName(tokens.get(i + 1))) {
                names.add(tokens.get(i + 1));
            }
        }
        return names;
    }

    private static boolean isName(String token) {
        return Character.isJavaIdentifierStart(token.codePointAt(0));
    }

    /**
     * The same source in another package, with every line where it was. An IDE changes or removes the package line when
     * a file is moved.
     *
     * @param movedTypes the types whose qualified names must follow
     */
    static String inPackage(String source, String name, Collection<String> movedTypes) {
        List<MatchResult> tokens = matches(source);
        int end = tokens.stream().map(MatchResult::group).toList().indexOf(";");
        if (end < 0 || !tokens.get(0).group().equals("package")) {
            return "package " + name + "; " + source;
        }
        String old = tokens.subList(1, end).stream().map(MatchResult::group).collect(Collectors.joining());
        if (!old.matches("[\\p{javaJavaIdentifierPart}.]+") || tokens.get(end).start() > endOfLine(source, tokens)) {
            return source; // The line has lost its semicolon, which the compiler will report.
        }
        String rest = withTypesMoved(source.substring(tokens.get(end).start()), old, name, movedTypes);
        return source.substring(0, tokens.get(0).start()) + "package " + name + rest;
    }

    private static int endOfLine(String source, List<MatchResult> tokens) {
        int end = source.indexOf('\n', tokens.get(0).start());
        return end < 0 ? source.length() : end;
    }

    private static String withTypesMoved(String text, String from, String to, Collection<String> types) {
        return Pattern.compile("(?<![\\w.\"])" + Pattern.quote(from) + "\\.(\\w++)")
                .matcher(text)
                .replaceAll(found -> types.contains(found.group(1)) ? to + ".$1" : "$0");
    }

    private static List<MatchResult> matches(String source) {
        var found = new ArrayList<MatchResult>();
        for (var matcher = TOKEN.matcher(source); matcher.find(); ) {
            if (!source.startsWith("//", matcher.start()) && !source.startsWith("/*", matcher.start())) {
                found.add(matcher.toMatchResult());
            }
        }
        return found;
    }
}
