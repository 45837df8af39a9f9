package freyalab.ch01.requestshaping;

import freyalab.ch01.sample.Texts;
import freyalab.kit.contract.Choices;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Builds requests, and the entries of the models that get them. */
final class RequestGenerator {
    private static final List<String> MEDIA_TYPES =
            List.of("image/png", "audio/wav", "image/webp", "audio/mpeg", "image/jpeg", "application/pdf");
    private static final List<String> OTHER_SETTINGS =
            List.of("name", "inputPrice", "contextWindow", "timeout", "extraBody", "maxTokensPerDay", "Temperature");

    private final Choices choices;
    private final Texts texts;

    RequestGenerator(Choices choices) {
        this.choices = choices;
        texts = new Texts(choices);
    }

    /** Requests and entries both repeat, and all entries have one model key. So nothing may be kept between calls. */
    List<Shaping> shapings() {
        String id = texts.word();
        List<Request> requests = choices.list(1, 2, this::request);
        List<Map<String, Object>> entries = choices.list(1, 3, this::entry);
        return choices.list(1, 4, () -> new Shaping(id, choices.oneOf(entries), choices.oneOf(requests)));
    }

    private Map<String, Object> entry() {
        Map<String, Object> entry = values(() -> choices.oneOf(OTHER_SETTINGS));
        if (!choices.oneIn(5)) {
            entry.put("capabilities", choices.list(0, 3, () -> choices.oneOf(List.of("text", "image", "audio"))));
        }
        return entry;
    }

    private Request request() {
        List<ToolSpec> tools = choices.list(0, 2, () -> new ToolSpec(texts.word(), texts.word(), "{}"));
        return new Request(choices.list(1, 4, this::message), tools, values(texts::word));
    }

    private Map<String, Object> values(Supplier<String> otherName) {
        var values = new HashMap<String, Object>();
        choices.list(0, 8, () -> {
                    String name = choices.oneIn(4) ? otherName.get() : choices.oneOf(Shaping.PARAMETERS);
                    return Map.entry(name, value(name));
                })
                .forEach(value -> values.put(value.getKey(), value.getValue()));
        return values;
    }

    private Object value(String name) {
        return switch (name) {
            case "stopSequences" -> choices.list(0, 2, texts::word);
            case "responseFormat", "extraBody" -> Map.of("type", texts.word(), texts.word(), true);
            case "name" -> texts.word();
            case "temperature", "topP" -> choices.between(0, 4) / 4.0;
            case "presencePenalty", "frequencyPenalty" -> choices.between(-4, 4) / 2.0;
            default -> choices.size(4_000, 200_000);
        };
    }

    private Message message() {
        return switch (choices.between(0, 6)) {
            case 4 -> new SystemMessage(texts.text());
            case 5 -> new ToolMessage(texts.word(), texts.word(), textOrBlank(), ToolMessage.State.FAILED);
            case 6 ->
                new AssistantMessage(
                        textOrBlank(),
                        texts.word(),
                        List.of(new ToolCall(texts.word(), texts.word(), "{}")),
                        texts.word());
            default -> user(textOrBlank());
        };
    }

    private Message user(String text) {
        return new UserMessage(text, choices.list(0, choices.oneIn(12) ? 12 : 4, () -> file(text)));
    }

    /** Names repeat, as those of pasted screenshots do. A description may repeat the user's text. */
    private Attachment file(String userText) {
        String name = choices.oneIn(2) ? texts.word() : "file";
        String type = choices.oneOf(MEDIA_TYPES);
        return new Attachment(name, type, Shaping.DATA, choices.oneIn(5) ? userText : textOrBlank());
    }

    private String textOrBlank() {
        return choices.oneIn(3) ? texts.blank() : texts.text();
    }
}
