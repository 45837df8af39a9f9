package freyalab.ch04.errorwording;

import freyalab.kit.scripted.AgentWords;
import freyalab.kit.scripted.DemoModel;
import freyalab.kit.scripted.Script;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import java.util.List;

/** A scripted model that books a room. It uses the date format that an error names, or else guesses the next one. */
public final class DateGuesser implements Script {
    public static final String TOOL = "book_room";
    public static final String QUESTION = "Book a room for 14 March 2030.";

    private static final List<String> FORMATS =
            List.of("YYYY-MM-DD", "MM/DD/YYYY", "DD/MM/YYYY", "YYYYMMDD", "DD.MM.YYYY");

    @Override
    public AssistantMessage reply(Request request) {
        List<String> results = request.messages().stream()
                .filter(ToolMessage.class::isInstance)
                .map(Message::content)
                .toList();
        if (results.isEmpty()) {
            return call(FORMATS.get(0));
        }
        String last = results.get(results.size() - 1);
        if (!last.startsWith(AgentWords.ERROR)) {
            return new AssistantMessage(DemoModel.LABEL + last + ".");
        }
        if (results.size() == FORMATS.size()) {
            return new AssistantMessage(DemoModel.LABEL + "I could not book the room.");
        }
        return call(FORMATS.stream().filter(last::contains).findFirst().orElse(FORMATS.get(results.size())));
    }

    private static AssistantMessage call(String format) {
        String date = format.replace("YYYY", "2030").replace("MM", "03").replace("DD", "14");
        return new AssistantMessage("", List.of(new ToolCall("", TOOL, "{\"date\":\"" + date + "\"}")));
    }
}
