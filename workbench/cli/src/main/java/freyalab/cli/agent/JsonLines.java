package freyalab.cli.agent;

import freyalab.agent.Finish;
import freyalab.agent.UserPipe;
import freyalab.kit.text.StandardOutput;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.message.Usage;
import freyalab.provider.ModelException;
import freyalab.support.FreyaException;
import freyalab.support.Json;
import freyalab.tool.ToolStatus;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Shows a turn to a program, one JSON object a line. Nothing follows the first {@code done} or {@code error}. */
final class JsonLines implements UserPipe {
    private boolean ended;

    /** Also escapes what JSON need not: a terminal obeys control characters, and some readers split lines at U+2028. */
    static String safe(JsonNode json) {
        return Text.plain(Json.MAPPER.writeValueAsString(json))
                .replace("\u2028", "\\u2028")
                .replace("\u2029", "\\u2029");
    }

    @Override
    public void text(String text) {
        print(line("text").put("text", text));
        StandardOutput.requireReader();
    }

    @Override
    public void tool(ToolStatus status) {
        print(line("tool")
                .put("id", status.callId())
                .put("name", status.name())
                .put("status", status.state().id()));
    }

    void done(Finish finish, @Nullable Usage usage, double cost) {
        ObjectNode line = line("done").put("finish", finish.id());
        if (usage == null) {
            line.putNull("usage");
        } else {
            line.putObject("usage").put("prompt", usage.prompt()).put("completion", usage.completion());
            line.put("cached", usage.cached()).put("cost", cost);
            if (usage.cacheWrites() > 0) {
                line.put("cacheWrites", usage.cacheWrites());
            }
        }
        end(line);
    }

    void error(Throwable failure) {
        String message = failure instanceof FreyaException ? failure.getMessage() : failure.toString();
        end(line("error").put("kind", kind(failure)).put("message", message));
    }

    private static String kind(Throwable failure) {
        if (failure instanceof ModelException model) {
            return model.kind().id();
        }
        if (failure instanceof UsageException) {
            return "usage";
        }
        return failure instanceof FreyaException ? "local" : "internal";
    }

    private static ObjectNode line(String type) {
        return Json.MAPPER.createObjectNode().put("type", type);
    }

    private synchronized void end(ObjectNode line) {
        print(line);
        ended = true;
    }

    private synchronized void print(ObjectNode line) {
        if (!ended) {
            System.out.print(safe(line) + "\n");
        }
    }
}
