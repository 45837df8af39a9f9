package freyalab.ch01.sample;

import freyalab.message.AssistantMessage;
import freyalab.message.ToolCall;
import freyalab.support.Json;
import java.util.List;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** Reads a streamed reply as the examples in a vendor's documentation suggest. */
public final class NaiveClient {
    private NaiveClient() {}

    public static AssistantMessage read(String body) {
        var text = new StringBuilder();
        var calls = new TreeMap<Integer, ToolCall>();
        for (String line : body.lines().toList()) {
            if (!line.startsWith("data: ") || line.equals("data: [DONE]")) {
                continue;
            }
            JsonNode delta = Json.MAPPER
                    .readTree(line.substring(6))
                    .required("choices")
                    .required(0)
                    .path("delta");
            text.append(delta.path("content").asString(""));
            for (JsonNode piece : delta.path("tool_calls")) {
                var part = new ToolCall(
                        piece.path("id").asString(""),
                        piece.at("/function/name").asString(""),
                        piece.at("/function/arguments").asString(""));
                calls.merge(piece.required("index").asInt(), part, NaiveClient::joined);
            }
        }
        return new AssistantMessage(text.toString(), List.copyOf(calls.values()));
    }

    private static ToolCall joined(ToolCall soFar, ToolCall part) {
        return new ToolCall(soFar.id() + part.id(), soFar.name() + part.name(), soFar.arguments() + part.arguments());
    }
}
