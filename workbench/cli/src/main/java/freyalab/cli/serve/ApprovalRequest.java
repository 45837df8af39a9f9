package freyalab.cli.serve;

import freyalab.tool.Invocation;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/**
 * An irreversible call that waits for the person.
 *
 * @param id ours and not the model's, which may repeat: a late click must never allow the next call
 */
record ApprovalRequest(String id, Invocation call, CompletableFuture<Boolean> answer) {
    JsonNode describe() {
        return Events.object().put("name", call.tool().name()).set("arguments", call.arguments());
    }
}
