package freyalab.ch05.vendorswitch;

import freyalab.kit.text.Text;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.provider.WireRules;
import java.util.stream.Collectors;

/** A stored request, and the rules of the vendor that gets it next. */
record Switch(Request request, WireRules rules) {
    Request firstMessages(int count) {
        return new Request(request.messages().subList(0, count), request.tools(), request.parameters());
    }

    @Override
    public String toString() {
        String tools =
                request.tools().stream().map(ToolSpec::name).map(Text::quote).collect(Collectors.joining(", "));
        String messages = request.messages().stream().map(Switch::show).collect(Collectors.joining(", "));
        return Text.shorten((tools.isEmpty() ? "" : "the tools " + tools + " and ") + "[" + messages + "]", 500);
    }

    private static String show(Message message) {
        if (message instanceof ToolMessage result) {
            return "result " + Text.quote(result.callId()) + " of " + Text.quote(result.name());
        }
        if (message instanceof AssistantMessage reply && !reply.toolCalls().isEmpty()) {
            return reply.toolCalls().stream()
                    .map(call -> "call " + Text.quote(call.id()) + " of " + Text.quote(call.name()))
                    .collect(Collectors.joining(" + "));
        }
        return message.role();
    }
}
