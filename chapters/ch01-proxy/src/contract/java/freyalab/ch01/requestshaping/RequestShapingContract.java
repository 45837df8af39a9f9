package freyalab.ch01.requestshaping;

import freyalab.ch01.sample.Texts;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.PausingList;
import freyalab.kit.race.Racer;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.proxy.RequestShaper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

@Contract
record RequestShapingContract(Version<RequestShaper> shapers, Random random) {
    @Rule(number = 1, id = "defaults", says = "The model's parameters are added; messages and tools stay as they are.")
    void defaults() {
        Map<String, Object> all = Map.of(
                "maxTokens", number(),
                "temperature", number() / 1000.0,
                "topP", number() / 1000.0,
                "topK", number(),
                "stopSequences", List.of(word()),
                "presencePenalty", number() / 1000.0,
                "frequencyPenalty", number() / 1000.0,
                "responseFormat", Map.of("type", "json_object"),
                "seed", number());
        var request = new Request(
                List.of(new SystemMessage(word()), new UserMessage(word()), new AssistantMessage(word())),
                List.of(new ToolSpec(word(), word(), "{}")),
                Map.of());
        new Shaping(word(), all, request).check(shapers.create());
    }

    @Rule(number = 2, id = "no-bookkeeping", says = "Names, prices, the window and capabilities are never sent.")
    void noBookkeeping() {
        for (String name : List.of("inputPrice", "outputPrice", "cachedInputPrice", "contextWindow", "contextTokens")) {
            assertParameters(Map.of(name, number(), "seed", number()), Map.of());
        }
        assertParameters(Map.of("id", word(), "name", word(), "capabilities", List.of("text")), Map.of());
    }

    @Rule(number = 3, id = "call-wins", says = "Each value that the call sets is sent, and wins over a default.")
    void callWins() {
        Map<String, Object> entry = Map.of("maxTokens", 1000 + number(), "temperature", number() / 1000.0);
        assertParameters(entry, Map.of("maxTokens", number()));
        assertParameters(entry, Map.of("maxTokens", 2000 + number(), "temperature", 0));
        assertParameters(entry, Map.of(word(), number()));
    }

    @Rule(number = 4, id = "described", says = "An attachment that the model cannot take becomes its description.")
    void described() {
        var both = new UserMessage(word(), List.of(file("image/png", word()), file("audio/wav", word())));
        var later = new UserMessage(word(), List.of(file("image/jpeg", word())));
        assertShaped(shapers.create(), List.of("text"), later);
        String same = word();
        var twins = new UserMessage("    " + word() + " \n", List.of(file("image/png", same), file("image/png", same)));
        assertShaped(shapers.create(), List.of("text"), twins);
        for (List<String> capabilities : List.of(List.of("text"), List.of("image"), List.of("audio", "image"))) {
            assertShaped(shapers.create(), capabilities, both, new AssistantMessage(word()), later);
        }
    }

    @Rule(number = 5, id = "never-silent", says = "With no description, a note tells the model what it is missing.")
    void neverSilent() {
        Attachment pasted = file("image/png", "");
        var sameName = new Attachment(pasted.name(), pasted.mediaType(), Shaping.DATA + "AAAA", "");
        for (UserMessage message : List.of(
                new UserMessage("What is in this picture?", List.of(file("image/png", ""))),
                new UserMessage("", List.of(file("image/png", ""))),
                new UserMessage(word(), List.of(pasted, sameName)),
                new UserMessage(word(), List.of(file("audio/wav", " \n"))),
                new UserMessage(word(), List.of(file("image/png", word()), file("image/png", ""))))) {
            assertShaped(shapers.create(), List.of("text"), message);
        }
    }

    @Rule(number = 6, id = "per-candidate", says = "What one model could not take is still there for the next.")
    void perCandidate() {
        RequestShaper shaper = shapers.create();
        var message = new UserMessage(word(), List.of(file("image/png", word())));
        assertShaped(shaper, List.of("text"), message);
        assertShaped(shaper, List.of("text", "image"), message);
        assertShaped(shaper, List.of("text"), message);
    }

    @Rule(number = 7, id = "unknown-keys", says = "Of a model's entry, only real parameters are sent.")
    void unknownKeys() {
        assertParameters(Map.of(word(), word(), "max" + word(), number(), "topK", number()), Map.of());
    }

    @Rule(number = 8, id = "any-request", says = "All this holds for any request and any model, call after call.")
    void anyRequest() {
        Property.forAll(random, 70, choices -> new RequestGenerator(choices).shapings(), shapings -> {
            RequestShaper shaper = shapers.create();
            shapings.forEach(shaping -> shaping.check(shaper));
        });
    }

    @Rule(number = 9, id = "many-sessions", says = "Sessions that share one instance each get their own request.")
    void manySessions() {
        RequestShaper shaper = shapers.create();
        var racers = new ArrayList<Racer>();
        var checks = new ArrayList<Runnable>();
        for (String kind : List.of("image", "audio", "text")) {
            var message = new UserMessage(word(), List.of(file("image/png", word()), file("audio/wav", word())));
            var request = new Request(List.of(message, message), List.of(), Map.of("seed", number()));
            String id = word();
            int limit = number();
            var sent = new CompletableFuture<Request>();
            racers.add(Racer.pausing(pause -> {
                var paused = new Shaping(id, entry(new PausingList<>(List.of(kind), pause), limit), request);
                sent.complete(shaper.shape(paused.model(), request));
            }));
            checks.add(() -> new Shaping(id, entry(List.of(kind), limit), request).check(shaper, sent.join()));
        }
        Racer.finishAll(racers.toArray(Racer[]::new));
        checks.forEach(Runnable::run);
    }

    private void assertParameters(Map<String, Object> entry, Map<String, Object> call) {
        new Shaping(word(), entry, new Request(List.of(new UserMessage(word())), List.of(), call))
                .check(shapers.create());
    }

    private void assertShaped(RequestShaper shaper, List<String> capabilities, Message... messages) {
        new Shaping(word(), entry(capabilities, number()), Request.of(messages)).check(shaper);
    }

    private static Map<String, Object> entry(List<String> capabilities, int maxTokens) {
        return Map.of("capabilities", capabilities, "maxTokens", maxTokens);
    }

    private Attachment file(String mediaType, String description) {
        return new Attachment(word(), mediaType, Shaping.DATA, description);
    }

    private String word() {
        return Texts.word(random);
    }

    private int number() {
        return random.nextInt(100, 1000);
    }
}
