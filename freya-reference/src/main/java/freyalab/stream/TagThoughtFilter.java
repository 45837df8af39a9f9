package freyalab.stream;

import java.util.ArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Holds back only what could still become a tag, so the answer flows as fast as it arrives.
 *
 * <p>A tag in code or in quotation marks is only mentioned, and stays text. If the text after a tag decides that, the
 * tag is held until that text has arrived. A tag in doubt is a real one, because a thought must not be shown.
 */
public final class TagThoughtFilter implements ThoughtFilter {
    private static final Pattern OPENING = Pattern.compile("<(?:thought|think)>");
    private static final Pattern CLOSING = Pattern.compile("</(?:thought|think)>");

    private static final String OPENING_QUOTES = "`\"'“‘「(（";
    private static final String CLOSING_QUOTES = "`\"'”’」)）";

    /** What follows a tag that a sentence speaks of. No thought begins in one of these ways. */
    private static final String SPOKEN_OF = String.join(
            "|",
            "\\** ?(?:(?:tag|token)s?\\b|标[签记])", // the <think> tag
            "\\*\\*(?![\\w\\p{IsHan}])| \\|", // **<think>**, or a cell of a table
            "[,;，；、。]|\\.(?!\\S)| (?:and|or) | ?[和或]", // opens with <think>, and ...
            "[ .…*+?()\\[\\]\\\\sS]{1,12}(?<=[.…*+?)] ?)<\\\\?/th"); // <think>...</think>, <think>(.*?)</think>

    private enum Reading {
        TEXT,
        TAG,
        NOT_YET_KNOWN
    }

    private final Markdown answerSoFar = new Markdown();
    private Markdown thoughtSoFar = new Markdown();
    private boolean inside;

    /** Finds the tags that would end the current stretch of text. */
    private Matcher awaited;

    /** Text from a '<' on whose reading is not yet known, or nothing. */
    private String held = "";

    public TagThoughtFilter(boolean startsInsideThought) {
        inside = startsInsideThought;
        awaited = (inside ? CLOSING : OPENING).matcher("");
    }

    @Override
    public Split accept(String chunk) {
        if (!held.isEmpty() || chunk.indexOf('<') >= 0) {
            return split(held + chunk, false);
        }
        Markdown before = currentSide();
        for (int i = 0; i < chunk.length(); i++) {
            before.add(chunk.charAt(i));
        }
        return inside ? new Split("", chunk) : new Split(chunk, "");
    }

    @Override
    public Split finish() {
        return split(held, true);
    }

    @Override
    public boolean insideThought() {
        return inside;
    }

    private Split split(String text, boolean ended) {
        var answer = new StringBuilder();
        var thought = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at);
            Reading reading = next == '<' ? read(text, at, ended) : Reading.TEXT;
            if (reading == Reading.NOT_YET_KNOWN) {
                break;
            }
            if (reading == Reading.TAG) {
                int end = text.indexOf('>', at) + 1;
                changeSide(text.substring(at, end));
                at = end;
            } else {
                (inside ? thought : answer).append(next);
                currentSide().add(next);
                at++;
            }
        }
        held = text.substring(at);
        return new Split(answer.toString(), thought.toString());
    }

    /** {@link Matcher#hitEnd} says that more text could change the result of a match. */
    private Reading read(String text, int at, boolean ended) {
        currentSide().endRun('<');
        // A code block hides no closing tag, because one that the model left open would swallow the whole answer.
        if (!inside && answerSoFar.inBlock) {
            return Reading.TEXT;
        }
        Matcher tag = awaited.reset(text).region(at, text.length());
        if (!tag.lookingAt()) {
            return tag.hitEnd() && !ended ? Reading.NOT_YET_KNOWN : Reading.TEXT;
        }
        Matcher mention = afterAMention(currentSide()).matcher(text).region(tag.end(), text.length());
        boolean mentioned = mention.lookingAt();
        if (mention.hitEnd() && !ended) {
            return Reading.NOT_YET_KNOWN;
        }
        return mentioned ? Reading.TEXT : Reading.TAG;
    }

    /** The text that must follow a tag in this place for it to be only a mention. */
    private Pattern afterAMention(Markdown before) {
        var endings = new ArrayList<String>();
        int quote = OPENING_QUOTES.indexOf(before.last);
        // A quotation mark directly after a word closes a quotation. A thought often ends with one.
        boolean opensQuote = inside ? Character.isWhitespace(before.beforeLast) : !isLatin(before.beforeLast);
        if (quote >= 0 && opensQuote) {
            endings.add(Pattern.quote(CLOSING_QUOTES.substring(quote, quote + 1)));
        }
        if (before.openMarks > 0 && !before.inBlock) {
            // The code must end soon, and on this line. A backtick before a word starts other code instead.
            endings.add((inside ? "" : "[^`\\n]{0,200}") + "`{" + before.openMarks + "}(?![\\w`])");
        }
        if (!inside && !before.atLineStart) {
            endings.add(SPOKEN_OF);
        }
        return Pattern.compile(endings.isEmpty() ? "(?!)" : String.join("|", endings));
    }

    private static boolean isLatin(char c) {
        return c < 128 && Character.isLetterOrDigit(c);
    }

    private void changeSide(String tag) {
        inside = !inside;
        awaited = (inside ? Pattern.compile("</" + tag.substring(1)) : OPENING).matcher("");
        thoughtSoFar = new Markdown();
    }

    private Markdown currentSide() {
        return inside ? thoughtSoFar : answerSoFar;
    }

    /** Follows a text one character at a time, and knows whether its end lies in inline code or in a code block. */
    private static final class Markdown {
        char last = '\n';
        char beforeLast = '\n';

        /** Nothing stands on this line but indentation and the marks of lists and quotations. */
        boolean atLineStart = true;

        /** How many backticks or tildes opened the code that is still open. It is 0 outside code. */
        int openMarks;

        boolean inBlock;
        private char openMark;
        private boolean openedByFence;

        /** How many equal backticks or tildes the text ends with. */
        private int run;

        private boolean runStartsLine;

        void add(char next) {
            if (next != last) {
                endRun(next);
            }
            if (next == '`' || next == '~') {
                runStartsLine = run == 0 ? atLineStart : runStartsLine;
                run++;
            }
            if (next == '\n') {
                inBlock = openMarks > 0 && openedByFence;
                openMarks = inBlock ? openMarks : 0;
                atLineStart = true;
            } else if (atLineStart) {
                atLineStart = " \t>-*+.0123456789".indexOf(next) >= 0;
            }
            beforeLast = last;
            last = next;
        }

        void endRun(char next) {
            if (run == 0) {
                return;
            }
            boolean fence = runStartsLine && run >= 3;
            boolean closes = inBlock ? fence && run >= openMarks && !isLatin(next) : run == openMarks;
            if (openMarks == 0 && (last == '`' || fence)) {
                openMarks = run;
                openMark = last;
                openedByFence = fence;
            } else if (closes && last == openMark) {
                openMarks = 0;
                inBlock = false;
            }
            run = 0;
        }
    }
}
