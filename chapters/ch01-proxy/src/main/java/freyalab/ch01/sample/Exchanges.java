package freyalab.ch01.sample;

import static freyalab.kit.text.Text.quote;

import freyalab.ch01.errortriage.ErrorTriageLab;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.agent.InMemoryAgent;
import freyalab.kit.lab.Version;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorTriage;
import freyalab.provider.ModelException;
import freyalab.provider.Transport;
import freyalab.proxy.RequestShaper;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** Makes one exchange with a scripted server, and describes the outcome in a few words. */
public final class Exchanges {
    private static final Endpoint VENDOR =
            new Endpoint("vendor", Endpoint.Protocol.OPENAI, "http://vendor.invalid/v1", "", "no key");
    private static final Model BARE = new Model(VENDOR, "scripted", Map.of());
    private static final Request HELLO = Request.of(new UserMessage("Hello"));

    /** What a strict server said to a request that one version had shaped. */
    public record Exchange(String version, String request, String outcome) {}

    private Exchanges() {}

    public static String readNaively(Quirk quirk) {
        try {
            return inWords(NaiveClient.read(quirk.body()));
        } catch (JacksonException crash) {
            return "crash: " + crash.getClass().getSimpleName();
        }
    }

    /** Through the real client. */
    public static String read(Quirk quirk, Version<ErrorTriage> triage) {
        var agent = new InMemoryAgent().with(Transport.SLOT, quirk.server()).with(ErrorTriageLab.LAB, triage);
        try {
            return inWords(agent.send(BARE, HELLO).message());
        } catch (ModelException failure) {
            return "error: " + failure.kind().id();
        }
    }

    public static List<Exchange> sendOddRequests(Version<RequestShaper> shaper) {
        var priced = new Model(VENDOR, "scripted", Map.of("temperature", 0.2, "inputPrice", 2.5));
        var chart = new Attachment("chart.png", "image/png", "iVBORw0KGgo=", "");
        var withImage = Request.of(new UserMessage("What is this?", List.of(chart)));
        return List.of(
                new Exchange(shaper.name(), "a model with a price", echo(shaper, priced, HELLO)),
                new Exchange(shaper.name(), "an image", echo(shaper, BARE, withImage)));
    }

    private static String echo(Version<RequestShaper> shaper, Model model, Request request) {
        var agent = new InMemoryAgent(
                got -> new AssistantMessage(got.messages().get(0).content()));
        try {
            Request shaped = shaper.create().shape(model, request);
            return "the model read " + inWords(agent.send(model, shaped).message());
        } catch (ModelException refusal) {
            return String.valueOf(refusal.getMessage());
        }
    }

    private static String inWords(AssistantMessage message) {
        boolean onlyCalls = message.content().isEmpty() && !message.toolCalls().isEmpty();
        return Stream.concat(
                        onlyCalls ? Stream.empty() : Stream.of(quote(message.content())),
                        message.toolCalls().stream().map(call -> call.name() + "(" + call.arguments() + ")"))
                .collect(Collectors.joining(" "));
    }
}
