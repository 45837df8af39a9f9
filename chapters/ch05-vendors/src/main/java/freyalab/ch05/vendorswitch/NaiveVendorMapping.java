package freyalab.ch05.vendorswitch;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.provider.VendorMapping;
import freyalab.provider.WireRules;
import java.util.ArrayList;
import java.util.Map;

/** Vendors wrote the history, so it goes back as it is. Only a call with no arguments needs an empty object. */
public final class NaiveVendorMapping implements VendorMapping {
    public NaiveVendorMapping() {}

    @Override
    public Mapped map(Request request, WireRules rules) {
        var messages = new ArrayList<Message>();
        for (Message message : request.messages()) {
            if (message instanceof AssistantMessage reply) {
                var calls = new ArrayList<ToolCall>();
                for (ToolCall call : reply.toolCalls()) {
                    String arguments = call.arguments().isBlank() ? "{}" : call.arguments();
                    calls.add(new ToolCall(call.id(), call.name(), arguments, call.signature()));
                }
                messages.add(new AssistantMessage(reply.content(), reply.reasoning(), calls, reply.signature()));
            } else {
                messages.add(message);
            }
        }
        return new Mapped(new Request(messages, request.tools(), request.parameters()), Map.of());
    }
}
