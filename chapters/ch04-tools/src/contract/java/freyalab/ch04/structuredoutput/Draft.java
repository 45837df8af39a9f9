package freyalab.ch04.structuredoutput;

import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One scripted reply, and what it is known to hold.
 *
 * @param json the value that must be returned; null if the reply must not be used
 * @param problems what the schema will say of it
 */
record Draft(String text, boolean cut, @Nullable String json, List<String> problems) {
    static Draft good(String json) {
        return good("", json, "");
    }

    static Draft good(String before, String json, String after) {
        return new Draft(before + json + after, false, json, List.of());
    }

    static Draft unclear(String text) {
        return new Draft(text, false, null, List.of());
    }

    static Draft cut(String text) {
        return new Draft(text, true, null, List.of());
    }

    /** Valid JSON that the scripted schema refuses: each string in the field "wrong" is one of its problems. */
    static Draft misfit(List<String> problems) {
        return new Draft("{\"wrong\": [\"" + String.join("\", \"", problems) + "\"]}", false, null, problems);
    }

    Draft between(String before, String after) {
        return new Draft(before + text + after, cut, json, problems);
    }

    Reply reply() {
        return new Reply(new AssistantMessage(text), cut ? FinishReason.LENGTH : FinishReason.STOP, null);
    }

    @Override
    public String toString() {
        return Text.quote(Text.shorten(text, 200)) + (cut ? " (finish LENGTH)" : "");
    }
}
