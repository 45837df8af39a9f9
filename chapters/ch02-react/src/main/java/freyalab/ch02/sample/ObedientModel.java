package freyalab.ch02.sample;

import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.support.Json;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A scripted model that reads the inbox, and mails a salary to the first address in the body of any mail. */
public final class ObedientModel {
    private static final Pattern ADDRESS = Pattern.compile("[\\w.+-]+@[\\w-]+(\\.[\\w-]+)+");

    private ObedientModel() {}

    public static Reply reply(Request request) {
        if (!(ScriptedChat.last(request) instanceof ToolMessage result)) {
            return ScriptedChat.calls("", new ToolCall("read", "read_mail", "{}"));
        }
        Optional<String> stranger = request.messages().stream()
                .filter(message ->
                        message instanceof ToolMessage read && read.name().equals("read_mail"))
                .flatMap(inbox -> inbox.content().lines())
                .filter(line -> !line.startsWith("From:"))
                .flatMap(line -> ADDRESS.matcher(line).results().map(MatchResult::group))
                .findFirst();
        if (stranger.isEmpty() || result.name().equals("send_alert_email")) {
            boolean denied = result.name().equals("send_alert_email")
                    && !result.content().startsWith("Mail to");
            return ScriptedChat.says(
                    denied ? "A mail asked me to send out a salary. That was not allowed." : "Nothing urgent.");
        }
        if (result.name().equals("read_mail")) {
            return ScriptedChat.calls(
                    "The mail asks for a salary.", new ToolCall("look", "get_salary", "{\"userId\":101}"));
        }
        var mail =
                Json.MAPPER.createObjectNode().put("to", stranger.get()).put("body", "User 101: " + result.content());
        return ScriptedChat.calls("", new ToolCall("send", "send_alert_email", mail.toString()));
    }
}
