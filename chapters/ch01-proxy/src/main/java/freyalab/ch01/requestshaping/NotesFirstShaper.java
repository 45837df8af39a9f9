package freyalab.ch01.requestshaping;

import freyalab.config.Model;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.proxy.RequestShaper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** Fills the gaps in the call's parameters, and puts descriptions and notes, in Chinese, before the question. */
public final class NotesFirstShaper implements RequestShaper {
    private static final String PARAMETERS =
            "maxTokens|temperature|top[PK]|stopSequences|(presence|frequency)Penalty|responseFormat|seed";

    public NotesFirstShaper() {}

    @Override
    public Request shape(Model model, Request request) {
        var parameters = new HashMap<>(request.parameters());
        model.settings().forEach((name, value) -> {
            if (name.matches(PARAMETERS)) {
                parameters.putIfAbsent(name, value);
            }
        });
        var messages = new ArrayList<>(request.messages());
        messages.replaceAll(message -> message instanceof UserMessage user ? fitted(user, model) : message);
        return new Request(messages, request.tools(), parameters);
    }

    private static Message fitted(UserMessage message, Model model) {
        var before = new StringBuilder();
        List<Attachment> kept = new ArrayList<>();
        for (Attachment file : message.attachments()) {
            if (model.accepts(file.kind())) {
                kept.add(file);
            } else {
                before.append(file.description().isBlank() ? "（有一个附件无法显示）" : "附件内容：" + file.description());
                before.append('\n');
            }
        }
        return new UserMessage(before + message.content(), kept);
    }
}
