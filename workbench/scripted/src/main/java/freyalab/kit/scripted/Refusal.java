package freyalab.kit.scripted;

import freyalab.support.FreyaException;
import freyalab.support.Json;
import tools.jackson.databind.node.ObjectNode;

/** A request that the provider will not answer, and the error that it sends back. */
final class Refusal extends FreyaException {
    private final int status;
    private final String code;

    Refusal(int status, String code, String message) {
        super(message);
        this.status = status;
        this.code = code;
    }

    static Refusal invalid(String message) {
        return new Refusal(400, "invalid_value", message);
    }

    int status() {
        return status;
    }

    ObjectNode json() {
        ObjectNode body = Json.MAPPER.createObjectNode();
        body.putObject("error")
                .put("message", "[scripted] " + getMessage())
                .put("type", status >= 500 ? "server_error" : status == 429 ? "requests" : "invalid_request_error")
                .putNull("param")
                .put("code", code);
        return body;
    }
}
