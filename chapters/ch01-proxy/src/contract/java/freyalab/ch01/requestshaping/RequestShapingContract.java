package freyalab.ch01.requestshaping;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.fail;

import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.proxy.RequestShaper;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

@Contract
record RequestShapingContract(Version<RequestShaper> shapers, Random random) {
    @Rule(number = 1, id = "defaults", says = "The model's parameters are added; messages and tools stay as they are.")
    void defaults() {
        Map<String, Object> settings =
                Map.of("temperature", number() / 1000.0, "maxTokens", number(), "seed", number());
        assertParameters(settings, Map.of(), settings);
        var request = new Request(
                List.of(new SystemMessage(word()), new UserMessage(word()), new AssistantMessage(word())),
                List.of(new ToolSpec("clock", word(), "{}")),
                Map.of());
        Request shaped = shapers.create().shape(model(Map.of()), request);
        if (!shaped.equals(request)) {
            fail("%s needed no change, but became %s", request, shaped);
        }
    }

    @Rule(number = 2, id = "no-bookkeeping", says = "Names, prices, the window and capabilities are never sent.")
    void noBookkeeping() {
        Map<String, Object> kept = Map.of("topP", number() / 1000.0);
        for (String name : List.of("inputPrice", "outputPrice", "cachedInputPrice", "contextWindow", "contextTokens")) {
            assertParameters(Map.of(name, number()), Map.of(), Map.of());
        }
        var entry = new TreeMap<>(kept);
        entry.putAll(Map.of("id", word(), "name", word(), "capabilities", List.of("text")));
        assertParameters(entry, Map.of(), kept);
    }

    @Rule(number = 3, id = "call-wins", says = "A value that the call sets wins over the model's default.")
    void callWins() {
        Map<String, Object> call = Map.of("maxTokens", number(), "temperature", 0, "stopSequences", List.of(word()));
        assertParameters(Map.of("maxTokens", 4000, "temperature", 0.7), call, call);
        int tokens = number();
        assertParameters(
                Map.of("maxTokens", 4000, "temperature", 0.7),
                Map.of("maxTokens", tokens),
                Map.of("maxTokens", tokens, "temperature", 0.7));
    }

    @Rule(number = 4, id = "described", says = "An attachment that the model cannot take becomes its description.")
    void described() {
        var both = new UserMessage(word(), List.of(file("image/png", word()), file("audio/wav", word())));
        var later = new UserMessage(word(), List.of(file("image/jpeg", word())));
        assertShaped(shapers.create(), List.of("text"), Request.of(later));
        for (List<String> capabilities : List.of(List.of("text"), List.of("image"), List.of("audio", "image"))) {
            assertShaped(shapers.create(), capabilities, Request.of(both, new AssistantMessage(word()), later));
        }
    }

    @Rule(number = 5, id = "never-silent", says = "With no description, a note tells the model what it is missing.")
    void neverSilent() {
        for (String text : List.of("What is in this picture?", "")) {
            var message = new UserMessage(text, List.of(file("image/png", "")));
            String sent = assertShaped(shapers.create(), List.of("text"), Request.of(message))
                    .content();
            if (sent.strip().equals(text)) {
                fail(
                        "%s with an undescribed image, for a text model: it got %s, with no note",
                        quote(text), quote(sent));
            }
        }
    }

    @Rule(number = 6, id = "per-candidate", says = "What one model could not take is still there for the next.")
    void perCandidate() {
        RequestShaper shaper = shapers.create();
        var request = Request.of(new UserMessage(word(), List.of(file("image/png", word()))));
        assertShaped(shaper, List.of("text"), request);
        assertShaped(shaper, List.of("text", "image"), request);
        assertShaped(shaper, List.of("text"), request);
    }

    @Rule(number = 7, id = "unknown-keys", says = "Of a model's entry, only real parameters are sent.", stretch = true)
    void unknownKeys() {
        assertParameters(Map.of("note" + number(), word()), Map.of(), Map.of());
        Map<String, Object> all = Map.of(
                "maxTokens", number(),
                "temperature", 0.7,
                "topP", 0.9,
                "topK", number(),
                "stopSequences", List.of(word()),
                "presencePenalty", 0.1,
                "frequencyPenalty", 0.2,
                "responseFormat", Map.of("type", "json_object"),
                "seed", number());
        assertParameters(all, Map.of(), all);
    }

    private void assertParameters(Map<String, Object> entry, Map<String, Object> call, Map<String, Object> expected) {
        var request = new Request(List.of(new UserMessage("Hi")), List.of(), call);
        Map<String, Object> sent = shapers.create().shape(model(entry), request).parameters();
        if (!sent.equals(expected)) {
            fail(
                    "the model's entry %s and the call's %s: the server got %s, not %s",
                    new TreeMap<>(entry), new TreeMap<>(call), new TreeMap<>(sent), new TreeMap<>(expected));
        }
    }

    /** Checks every user message, and returns the first message as it was sent. */
    private static Message assertShaped(RequestShaper shaper, List<String> capabilities, Request request) {
        List<Message> sent = shaper.shape(model(Map.of("capabilities", capabilities)), request)
                .messages();
        if (!sent.stream()
                .map(Message::role)
                .toList()
                .equals(request.messages().stream().map(Message::role).toList())) {
            fail("%s became %s: each message must keep its place and role", request.messages(), sent);
        }
        for (int i = 0; i < sent.size(); i++) {
            if (request.messages().get(i) instanceof UserMessage stored) {
                assertMessage(capabilities, stored, (UserMessage) sent.get(i));
            }
        }
        return sent.get(0);
    }

    private static void assertMessage(List<String> capabilities, UserMessage stored, UserMessage sent) {
        for (Attachment file : stored.attachments()) {
            String input =
                    quote(stored.content()) + " with " + file.name() + ", for a model that takes " + capabilities;
            boolean accepted = capabilities.contains(file.kind());
            if (sent.attachments().contains(file) != accepted) {
                fail("%s: the %s is %s", input, file.kind(), accepted ? "gone" : "still attached, which draws a 400");
            }
            for (String text : List.of(stored.content(), accepted ? "" : file.description())) {
                if (!sent.content().contains(text)) {
                    fail("%s: the text %s lacks %s", input, quote(sent.content()), quote(text));
                }
            }
        }
    }

    private static Model model(Map<String, Object> settings) {
        return new Model(new Endpoint("p", Endpoint.Protocol.OPENAI, "http://shape.invalid", "", "KEY"), "m", settings);
    }

    private Attachment file(String mediaType, String description) {
        return new Attachment("file" + number() + "." + mediaType.split("/")[1], mediaType, "AAAA", description);
    }

    private String word() {
        return List.of("tide", "chart", "潮").get(random.nextInt(3)) + number();
    }

    private int number() {
        return random.nextInt(100, 1000);
    }
}
