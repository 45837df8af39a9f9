package freyalab.provider;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.Signature;
import freyalab.message.ToolCall;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Adds the signer to what a {@link Vendor} has read, and takes it off what a vendor is about to write. */
final class Signatures {
    private Signatures() {}

    static AssistantMessage withSigner(AssistantMessage message, String signer) {
        return changed(message, value -> new Signature(value, signer).text());
    }

    static Request withoutSigners(Request request) {
        List<Message> messages = request.messages().stream()
                .map(message -> message instanceof AssistantMessage assistant
                        ? changed(assistant, text -> Signature.parse(text).value())
                        : message)
                .toList();
        return new Request(messages, request.tools(), request.parameters());
    }

    private static AssistantMessage changed(AssistantMessage message, UnaryOperator<String> change) {
        if (message.signature() == null && message.toolCalls().isEmpty()) {
            return message;
        }
        List<ToolCall> calls = message.toolCalls().stream()
                .map(call -> new ToolCall(call.id(), call.name(), call.arguments(), changed(call.signature(), change)))
                .toList();
        return new AssistantMessage(
                message.content(), message.reasoning(), calls, changed(message.signature(), change));
    }

    private static @Nullable String changed(@Nullable String signature, UnaryOperator<String> change) {
        return signature == null ? null : change.apply(signature);
    }
}
