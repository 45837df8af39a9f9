package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import freyalab.message.ToolCall;
import freyalab.message.Usage;
import freyalab.support.Json;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One reply in the OpenAI chat format, as a single object or as a stream of events. */
record Completion(String id, long created, ChatRequest chat, Generation generation, Supplier<Usage> usage) {
    // Pieces are words, not tokens, so that no text waits for a tokenizer.
    private static final Pattern PIECE = Pattern.compile("</?th(?:ought|ink)>| ?\\w{1,16}|.", Pattern.DOTALL);
    private static final Pattern PIECE_WITH_SPLIT_TAGS =
            Pattern.compile("</th|(?:ought|ink)>|" + PIECE, Pattern.DOTALL);

    String json(Faults faults) {
        if (faults.find(Fault.ErrorInside.class).isPresent()) {
            return errorInside();
        }
        AssistantMessage reply = generation.message();
        boolean onlyCalls = reply.content().isEmpty() && !reply.toolCalls().isEmpty();
        ObjectNode message = object().put("role", "assistant")
                .put("content", onlyCalls ? null : reply.content())
                .putNull("refusal");
        if (!reply.reasoning().isEmpty()) {
            message.put("reasoning_content", reply.reasoning());
        }
        reply.toolCalls().forEach(call -> message.withArray("tool_calls").add(call(call, call.arguments())));
        return withUsage(envelope("chat.completion", "message", message, generation.finish()));
    }

    /** Each event is made only when it is asked for. */
    Stream<String> events(Faults faults) {
        Stream<String> opening =
                Stream.of(chunk(object().put("role", "assistant").put("content", ""), null));
        Stream<String> pieces = deltas(faults).stream().map(delta -> chunk(delta, null));
        Stream<String> rest = faults.find(Fault.ErrorInside.class)
                .map(fault -> Stream.concat(pieces.limit(fault.afterPieces()), Stream.of(errorInside())))
                .orElseGet(() -> Stream.concat(pieces, Stream.of(this).flatMap(Completion::ending)));
        return Stream.concat(opening, rest).map(data -> "data: " + data + "\n\n");
    }

    // Usage is counted before the finish reason goes out: after it, a client waits only briefly.
    private Stream<String> ending() {
        String finish = chunk(object(), generation.finish());
        if (!chat.wantsUsage()) {
            return Stream.of(finish, "[DONE]");
        }
        ObjectNode noChoices = envelope("chat.completion.chunk", "delta", object(), null);
        noChoices.putArray("choices");
        return Stream.of(finish, withUsage(noChoices), "[DONE]");
    }

    private List<ObjectNode> deltas(Faults faults) {
        AssistantMessage reply = generation.message();
        Pattern cuts = faults.find(Fault.SplitTags.class).isPresent() ? PIECE_WITH_SPLIT_TAGS : PIECE;
        return Stream.of(
                        pieces(PIECE, reply.reasoning()).map(piece -> object().put("reasoning_content", piece)),
                        pieces(cuts, reply.content()).map(piece -> object().put("content", piece)),
                        IntStream.range(0, reply.toolCalls().size()).boxed().flatMap(this::callDeltas))
                .flatMap(deltas -> deltas)
                .toList();
    }

    private Stream<ObjectNode> callDeltas(int index) {
        ToolCall call = generation.message().toolCalls().get(index);
        Stream<ObjectNode> arguments = pieces(PIECE, call.arguments())
                .map(piece -> object().set("function", object().put("arguments", piece)));
        return Stream.concat(Stream.of(call(call, "")), arguments).map(part -> {
            ObjectNode delta = object();
            delta.putArray("tool_calls").add(part.put("index", index));
            return delta;
        });
    }

    private static String errorInside() {
        return new Refusal(500, "server_error", "The model failed in mid-reply.")
                .json()
                .toString();
    }

    private static Stream<String> pieces(Pattern piece, String text) {
        return piece.matcher(text).results().map(MatchResult::group);
    }

    private static ObjectNode call(ToolCall call, String arguments) {
        return object().put("id", call.id())
                .put("type", "function")
                .set("function", object().put("name", call.name()).put("arguments", arguments));
    }

    private String chunk(ObjectNode delta, @Nullable String finish) {
        return envelope("chat.completion.chunk", "delta", delta, finish).toString();
    }

    private ObjectNode envelope(String type, String field, ObjectNode content, @Nullable String finish) {
        ObjectNode json = object().put("id", id).put("object", type).put("created", created);
        ArrayNode choices = json.put("model", chat.model()).putArray("choices");
        for (int i = 0; i < chat.choices(); i++) {
            choices.addObject()
                    .put("index", i)
                    .set(field, content)
                    .putNull("logprobs")
                    .put("finish_reason", finish);
        }
        return json;
    }

    private String withUsage(ObjectNode json) {
        Usage tokens = usage.get();
        json.putObject("usage")
                .put("prompt_tokens", tokens.prompt())
                .put("completion_tokens", tokens.completion())
                .put("total_tokens", tokens.prompt() + tokens.completion())
                .putObject("prompt_tokens_details")
                .put("cached_tokens", tokens.cached());
        return json.toString();
    }

    private static ObjectNode object() {
        return Json.MAPPER.createObjectNode();
    }
}
