package freyalab.kit.audit;

import freyalab.provider.ModelCall;
import freyalab.support.Json;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.node.ObjectNode;

/** An agent with its own client and loop, and the tool {@code add}. With no traits it is right. */
final class SmallAgent implements ChatAgent {
    private static final String TOOLS = """
            [{"type": "function", "function": {"name": "add", "parameters": {"type": "object"}}}]""";

    private final String baseUrl;
    private final Set<Trait> traits;
    private final List<List<ObjectNode>> turns = new ArrayList<>();
    private int requests;

    SmallAgent(String baseUrl, Set<Trait> traits) {
        this.baseUrl = baseUrl;
        this.traits = traits;
    }

    @Override
    public void answer(String prompt, Consumer<String> user) throws IOException, InterruptedException {
        user.accept("\033[1mAgent, turn " + (turns.size() + 1) + ">\033[0m ");
        if (has(Trait.ASKS_FOR_A_TITLE)) {
            askForTitle(prompt);
        }
        if (has(Trait.FORGETS_TURNS)) {
            turns.clear();
        }
        turns.add(new ArrayList<>(List.of(message("user", prompt))));
        try {
            loop(has(Trait.WRAPS_PIECES_IN_JSON) ? piece -> user.accept(asJsonLine(piece)) : user);
        } catch (IOException | RuntimeException e) {
            if (!has(Trait.KEEPS_FAILED_TURNS) && !has(Trait.KEEPS_EVERYTHING)) {
                turns.remove(turns.size() - 1);
            }
            if (has(Trait.WARNS_WITH_A_SIGN)) {
                user.accept(" ⚠");
            } else if (!has(Trait.SWALLOWS_ERRORS)) {
                throw e;
            }
        }
    }

    private void loop(Consumer<String> user) throws IOException, InterruptedException {
        List<ObjectNode> turn = turns.get(turns.size() - 1);
        for (int step = 0; step < 10 || has(Trait.HAS_NO_STEP_LIMIT); step++) {
            ObjectNode reply = ask(user);
            if (!reply.has("tool_calls")) {
                if ((reply.hasNonNull("content") || has(Trait.KEEPS_EMPTY_ANSWERS)) && !has(Trait.FORGETS_ANSWERS)) {
                    turn.add(reply);
                }
                return;
            }
            if (!has(Trait.FORGETS_THE_CALL)) {
                turn.add(reply);
            }
            reply.path("tool_calls")
                    .valueStream()
                    .limit(has(Trait.ANSWERS_THE_FIRST_CALL) ? 1 : Long.MAX_VALUE)
                    .forEach(call -> turn.add(message("tool", run((ObjectNode) call.path("function")))
                            .set("tool_call_id", call.path("id"))));
        }
        throw new IllegalStateException("too many steps");
    }

    private String run(ObjectNode function) {
        String name = function.path("name").stringValue();
        if (!has(Trait.KEEPS_ANY_NAME)) {
            function.put("name", name.replace('.', '_'));
        }
        boolean isValid = name.equals("add")
                && ModelCall.asObject(function.path("arguments").stringValue())
                        .filter(arguments -> arguments.size() == 2)
                        .isPresent();
        if (!isValid && has(Trait.THROWS_AT_A_BAD_CALL)) {
            throw new IllegalArgumentException("a bad call");
        }
        return isValid ? "5" : "Error: a bad call";
    }

    private ObjectNode ask(Consumer<String> user) throws IOException, InterruptedException {
        String model = "first";
        int retries = 0;
        while (true) {
            if (has(Trait.COUNTS_TOKENS_FIRST)) {
                sendAndIgnore(baseUrl + "/count_tokens", request(model, messages()));
            }
            var held = new StringBuilder();
            var client = new SmallClient(traits, has(Trait.SHOWS_WHOLE_ANSWERS) ? held::append : user);
            try {
                ObjectNode reply = client.send(baseUrl, request(model, messages()));
                user.accept(held.toString());
                return reply;
            } catch (IOException e) {
                if (String.valueOf(e.getMessage()).contains("context_length") && mayTrim()) {
                    turns.remove(0);
                } else if (has(Trait.FALLS_BACK) && model.equals("first") && !client.hasText()) {
                    model = "second";
                } else if (mayRetry(e, retries++, client.hasText())) {
                    user.accept(has(Trait.SAYS_THAT_IT_STARTS_AGAIN) ? "\n(连接中断，重新开始)\n" : "");
                    Thread.sleep(waitAfter(e));
                } else {
                    throw e;
                }
            }
        }
    }

    private boolean mayTrim() {
        return turns.size() > 1 && !has(Trait.NEVER_TRIMS) && !has(Trait.KEEPS_EVERYTHING);
    }

    private boolean mayRetry(IOException failure, int retries, boolean hasText) {
        boolean isFinal = failure instanceof SmallClient.Refused refused
                && ((refused.status < 500 && refused.status != 429)
                        || refused.getMessage().contains("insufficient_quota"));
        boolean mayRepeatText =
                has(Trait.RETRIES_AFTER_TEXT) || has(Trait.SAYS_THAT_IT_STARTS_AGAIN) || has(Trait.SHOWS_WHOLE_ANSWERS);
        return (retries < 2 || has(Trait.RETRIES_FOR_EVER))
                && (!isFinal || has(Trait.RETRIES_EVERYTHING))
                && (!hasText || mayRepeatText)
                && !has(Trait.NEVER_RETRIES)
                && !has(Trait.SWALLOWS_ERRORS);
    }

    private long waitAfter(IOException failure) {
        int seconds = failure instanceof SmallClient.Refused refused ? refused.retryAfter : 0;
        return seconds > 0 && !has(Trait.IGNORES_RETRY_AFTER) ? seconds * 1000L : 100;
    }

    private List<ObjectNode> messages() {
        List<ObjectNode> history = turns.stream().flatMap(List::stream).toList();
        int start = has(Trait.KEEPS_TEN_MESSAGES) ? Math.max(0, history.size() - 10) : 0;
        String time = has(Trait.STARTS_WITH_A_CLOCK) ? Instant.now().toString() : "Friday";
        var messages = new ArrayList<>(List.of(message("system", "It is " + time)));
        messages.addAll(history.subList(start, history.size()));
        return messages;
    }

    private void askForTitle(String prompt) {
        ObjectNode request = request("first", List.of(message("system", "Write a title"), message("user", prompt)));
        sendAndIgnore(baseUrl, request.without("tools"));
    }

    private void sendAndIgnore(String url, ObjectNode request) {
        try {
            new SmallClient(traits, piece -> {}).send(url, request);
        } catch (IOException | RuntimeException e) {
            // The turn does not need the reply.
        }
    }

    private ObjectNode request(String model, List<ObjectNode> messages) {
        ObjectNode request = Json.MAPPER
                .createObjectNode()
                .put("model", model)
                .put("stream", !has(Trait.DOES_NOT_STREAM))
                .set("tools", Json.MAPPER.readTree(TOOLS));
        request.putArray("messages").addAll(messages);
        if (requests++ % 2 == 1) {
            request.set("model", request.remove("model")); // Some languages write an object's fields in any order.
        }
        return has(Trait.SENDS_ITS_OWN_PARAMETER) ? request.put("enable_thinking", false) : request;
    }

    private static ObjectNode message(String role, String content) {
        return Json.MAPPER.createObjectNode().put("role", role).put("content", content);
    }

    private static String asJsonLine(String piece) {
        return Json.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(List.of(piece)) + "\n";
    }

    private boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
