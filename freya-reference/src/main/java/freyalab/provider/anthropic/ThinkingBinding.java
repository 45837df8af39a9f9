package freyalab.provider.anthropic;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.SystemMessage;
import freyalab.provider.ModelCall;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/**
 * Decides which thinking may go back. A later Claude binds a thinking block to the system text, the tools and the
 * messages before it, and refuses the request if any of them has changed. In an agent they do change: the clock moves
 * to the newest message, a toolbox opens, the history is compacted. So a reply keeps a checksum of what came before
 * it, and its thinking is left out once that no longer fits.
 *
 * @param messages the request's messages, without the signatures that would be refused
 * @param prefix the checksum of all that is sent; empty for a model that binds nothing
 */
record ThinkingBinding(List<Message> messages, String prefix) {
    static ThinkingBinding of(ModelCall call) {
        if (ModelFamily.of(call) != ModelFamily.LATER_CLAUDE) {
            return new ThinkingBinding(call.request().messages(), "");
        }
        var sent = new CRC32();
        sent.update((call.systemText() + call.request().tools()).getBytes(UTF_8));
        var messages = new ArrayList<Message>();
        for (Message message : call.request().messages()) {
            Message valid = message instanceof AssistantMessage reply ? boundTo(text(sent), reply) : message;
            messages.add(valid);
            if (!(valid instanceof SystemMessage)) {
                sent.update(valid.toString().getBytes(UTF_8));
            }
        }
        return new ThinkingBinding(messages, text(sent));
    }

    private static AssistantMessage boundTo(String prefix, AssistantMessage reply) {
        boolean fits = SignedBlocks.of(reply)
                .filter(signed -> signed.prefix().equals(prefix))
                .isPresent();
        return new AssistantMessage(reply.content(), "", reply.toolCalls(), fits ? reply.signature() : null);
    }

    private static String text(CRC32 checksum) {
        return Long.toHexString(checksum.getValue());
    }
}
