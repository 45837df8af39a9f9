package freyalab.textprotocol;

import freyalab.agent.ReactStep;
import freyalab.provider.ReplyListener;
import java.util.regex.Pattern;

/** Holds a reply in the text protocol back until it is known to be an answer, and then lets the answer flow. */
final class FinalAnswerStream implements ReplyListener {
    /** A cheap sign that parsing is worth it, looked for only near the end, so that a long thought costs no more. */
    private static final Pattern ANSWER_BEGUN = Pattern.compile("(?im)^[ \\t#>*]*+final answer[ *]*[:：][\\s*]*+.");

    private static final int LOOK_BACK = 64;

    private final ReactParser parser;
    private final ReplyListener listener;
    private final StringBuilder held = new StringBuilder();
    private final StringBuilder shown = new StringBuilder();
    private boolean parsed;

    FinalAnswerStream(ReactParser parser, ReplyListener listener) {
        this.parser = parser;
        this.listener = listener;
    }

    @Override
    public void text(String text) {
        if (!shown.isEmpty()) {
            show(text);
            return;
        }
        int from = Math.max(0, held.length() - LOOK_BACK);
        held.append(text);
        if (parsed || !ANSWER_BEGUN.matcher(held).find(from)) {
            return;
        }
        parsed = true;
        if (parser.parse(held.toString()) instanceof ReactStep.FinalAnswer answer && isSettled(answer)) {
            show(answer.text());
        }
    }

    /** Text with no label passes for an answer only until a label comes, and stars may yet turn out to end one. */
    private boolean isSettled(ReactStep.FinalAnswer answer) {
        boolean labelled =
                answer.text().length() < held.toString().stripLeading().length();
        return labelled && !answer.text().replace("*", "").isBlank();
    }

    @Override
    public void reasoning(String text) {
        listener.reasoning(text);
    }

    /** Shows the answer unless it has streamed already, and returns what the listener has heard. */
    String finish(ReactStep.FinalAnswer answer) {
        if (shown.isEmpty() && !answer.text().isEmpty()) {
            show(answer.text());
        }
        return shown.toString();
    }

    private void show(String text) {
        shown.append(text);
        listener.text(text);
    }
}
