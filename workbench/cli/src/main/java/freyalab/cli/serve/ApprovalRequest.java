package freyalab.cli.serve;

import freyalab.tool.Invocation;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/**
 * An irreversible tool call that waits for the user's approval.
 *
 * @param id the server's own: a model may repeat its call ids, and then a late click would allow the next call
 */
record ApprovalRequest(String id, Invocation call, CompletableFuture<Boolean> answer) {
    JsonNode describe() {
        return Events.object().put("name", call.tool().name()).set("arguments", call.arguments());
    }
}
