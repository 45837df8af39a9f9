package freyalab.ch03.prompttemplate;

import freyalab.prompt.Template;
import freyalab.support.FreyaException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Uses no regular expression. It cuts the text into pieces at load, and joins them with the values between them. */
public final class PieceTemplate implements Template {
    /** There is one more text than there are gaps. */
    private final List<String> texts = new ArrayList<>();

    private final List<String> gaps = new ArrayList<>();

    public PieceTemplate(String file, String text, Set<String> names) {
        var piece = new StringBuilder();
        int line = 1;
        int at = 0;
        while (at < text.length()) {
            int end = endOfPlaceholder(text, at);
            if (end == -1) {
                char next = text.charAt(at++);
                line += next == '\n' ? 1 : 0;
                piece.append(next);
                continue;
            }
            String name = text.substring(at + 1, end - 1);
            if (at > 0 && text.charAt(at - 1) == '\\') {
                piece.replace(piece.length() - 1, piece.length(), text.substring(at, end));
            } else if (names.contains(name)) {
                texts.add(piece.toString());
                gaps.add(name);
                piece.setLength(0);
            } else {
                throw new FreyaException("nothing is called '" + name + "' (" + file + ":" + line + ")");
            }
            at = end;
        }
        texts.add(piece.toString());
    }

    @Override
    public String render(Map<String, String> values) {
        var prompt = new StringBuilder(texts.get(0));
        for (int i = 0; i < gaps.size(); i++) {
            prompt.append(values.get(gaps.get(i))).append(texts.get(i + 1));
        }
        return prompt.toString();
    }

    /** The position after its closing brace, or -1 if no placeholder starts here. */
    private static int endOfPlaceholder(String text, int start) {
        if (text.charAt(start) != '{') {
            return -1;
        }
        int at = start + 1;
        while (at < text.length() && isInName(text.charAt(at), at == start + 1)) {
            at++;
        }
        return at > start + 1 && text.startsWith("}", at) ? at + 1 : -1;
    }

    private static boolean isInName(char c, boolean first) {
        return c < 128 && (c == '_' || Character.isLetter(c) || (Character.isDigit(c) && !first));
    }
}
