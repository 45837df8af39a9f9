package freyalab.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.agent.ReactStep;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import freyalab.config.ModelOptions;
import freyalab.config.Prompts;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.provider.ModelClient;
import freyalab.provider.ModelException;
import freyalab.proxy.HistoryReplay;
import freyalab.support.Cancellation;
import freyalab.textprotocol.TextProtocol;
import freyalab.textprotocol.TextReact;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The parser never throws, and for any cut the user is shown its final answer and nothing else. */
public final class TextReactFuzzer {
    private static final Model MODEL = VendorReplies.model(Protocol.OPENAI, Map.of(ModelOptions.TOOL_PROTOCOL, "text"));
    private static final Request REQUEST =
            new Request(List.of(new UserMessage("hello")), List.of(new ToolSpec("tide", "Tides", "{}")), Map.of());
    private static final TextProtocol PROTOCOL =
            new TextProtocol(() -> Prompts.builtIn().get("text-react"));

    private TextReactFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        ReactStep step = new TextReact().parse(text);
        String shown = Cuts.sameForAny(text, chunks -> shown(chunks, step));
        assertThat(shown).isEqualTo(step instanceof ReactStep.FinalAnswer answer ? answer.text() : "");
    }

    private static String shown(List<String> chunks, ReactStep step) {
        ModelClient model = (unused, request, listener, cancellation) -> {
            chunks.forEach(listener::text);
            return new Reply(new AssistantMessage(String.join("", chunks)), FinishReason.STOP, null);
        };
        var shown = new StringBuilder();
        try {
            Reply reply = PROTOCOL.addTo(model, new TextReact(), new HistoryReplay(), new Random(0)).stream(
                    MODEL, REQUEST, shown::append, new Cancellation());
            assertThat(reply.message().content()).isEqualTo(shown.toString());
        } catch (ModelException e) {
            assertThat(step).isInstanceOf(ReactStep.Malformed.class);
        }
        return shown.toString();
    }
}
