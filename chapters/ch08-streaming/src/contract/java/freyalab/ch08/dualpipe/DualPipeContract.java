package freyalab.ch08.dualpipe;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.agent.Observation;
import freyalab.agent.Reasoning;
import freyalab.agent.UserPipe;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.event.EventBus;
import freyalab.event.ReplayingEventBus;
import freyalab.event.Topic;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.provider.ReplyListener;
import freyalab.proxy.Models;
import freyalab.support.Cancellation;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolStatus;
import freyalab.tool.ToolStatus.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

@Contract
final class DualPipeContract {
    private static final List<ToolSpec> TOOLS = List.of(new ToolSpec("read_file", "Read a file", "{}"));
    private static final List<State> ENDINGS = List.of(State.COMPLETED, State.FAILED, State.DENIED);

    private final EventBus bus = new ReplayingEventBus(task -> {}, failure -> {});
    private final Screen screen = new Screen();
    private final ScriptedModel model = new ScriptedModel();
    private final String sessionId;
    private final List<String> pieces;
    private final ToolCall call;
    private final String fileName;
    private final String fileText;
    private final Pipes pipes;

    DualPipeContract(Version<Pipes> versions, Random random) {
        sessionId = "session" + random.nextInt(1000);
        pieces = List.of("High ", "tide 是 ", "{" + random.nextInt(24) + ":00}");
        fileName = "salaries" + random.nextInt(1000);
        fileText = "earns" + random.nextInt(1000);
        call = new ToolCall("call_" + random.nextInt(1000), "read_file", "{\"path\":\"hr/" + fileName + ".csv\"}");
        pipes = versions.create(model, new Models.Caller(sessionId, null, new Cancellation()), screen, bus);
    }

    @Rule(number = 1, id = "streams", says = "Each piece of the answer reaches the user as it is written.")
    void streams() {
        assertStreams(List.of(), "with no tools on offer");
    }

    @Rule(number = 2, id = "streams-with-tools", says = "The answer streams just the same with tools on offer.")
    void streamsWithTools() {
        assertStreams(TOOLS, "with read_file on offer");
    }

    @Rule(number = 3, id = "no-thoughts", says = "Thoughts go on the bus, and not to the user.")
    void noThoughts() {
        List<Reasoning> thoughts = listenTo(Reasoning.TOPIC);
        model.thought = "Look in " + fileName + ". ";
        ask(TOOLS);
        assertThat(screen.text.toString())
                .withFailMessage("the model thought %s, and the user read %s", quote(model.thought), screen)
                .isEqualTo(String.join("", pieces));
        assertThat(thoughts)
                .withFailMessage("the model thought %s, and the bus got %s", quote(model.thought), thoughts)
                .containsExactly(new Reasoning(sessionId, model.thought));
    }

    @Rule(number = 4, id = "no-tool-data", says = "No argument or result reaches the user, as text or in a status.")
    void noToolData() {
        List<ToolStatus> onTheBus = listenTo(ToolStatus.TOPIC);
        for (State ending : ENDINGS) {
            runTool(ending);
            assertThat(screen.text.toString())
                    .withFailMessage("a tool ran, and %s reached the user as if it were the answer", screen)
                    .isEmpty();
            for (List<ToolStatus> statuses : List.of(screen.statuses, onTheBus)) {
                assertThat(statuses.toString())
                        .withFailMessage("a status is shown to the user, but holds tool data: %s", statuses)
                        .doesNotContain(fileName, fileText);
            }
        }
    }

    @Rule(number = 5, id = "tool-status", says = "Each call is reported as running, and then by how it ended.")
    void toolStatus() {
        List<ToolStatus> onTheBus = listenTo(ToolStatus.TOPIC);
        var expected = new ArrayList<String>();
        for (State ending : ENDINGS) {
            runTool(ending);
            expected.add(sessionId + " " + call.id() + " running");
            expected.add(sessionId + " " + call.id() + " " + ending.id());
            assertStatuses("the bus", onTheBus, expected);
            assertStatuses("user.tool", screen.statuses, expected);
        }
    }

    @Rule(
            number = 6,
            id = "observation",
            says = "The whole result goes on the bus, as a freyalab.agent.Observation.",
            stretch = true)
    void observation() {
        List<Observation> observations = listenTo(Observation.TOPIC);
        ToolResult result = runTool(State.COMPLETED);
        assertThat(observations)
                .withFailMessage("read_file finished, and as Observation events the bus got %s", observations)
                .containsExactly(new Observation(sessionId, result));
    }

    private void assertStatuses(String receiver, List<ToolStatus> statuses, List<String> expected) {
        List<String> got = statuses.stream()
                .filter(status -> status.name().contains(call.name()))
                .map(status -> status.sessionId() + " " + status.callId() + " "
                        + status.state().id())
                .toList();
        assertThat(got)
                .withFailMessage("for read_file, %s got %s, not %s", receiver, got, expected)
                .isEqualTo(expected);
    }

    private void assertStreams(List<ToolSpec> tools, String situation) {
        String returned = ask(tools).reply().message().content();
        for (int i = 0; i < pieces.size(); i++) {
            String written = String.join("", pieces.subList(0, i + 1));
            String seen = i < model.seenAfterPiece.size() ? model.seenAfterPiece.get(i) : "";
            assertThat(seen)
                    .withFailMessage(
                            "%s: when the model had written %s, the user saw %s",
                            situation, quote(written), quote(seen))
                    .isEqualTo(written);
        }
        assertThat(screen.text.toString())
                .withFailMessage(
                        "%s: the answer was %s, but in the end the user saw %s", situation, quote(returned), screen)
                .isEqualTo(returned);
    }

    private Models.Answer ask(List<ToolSpec> tools) {
        return pipes.ask(new Request(List.of(new UserMessage("When is high tide?")), tools, Map.of()));
    }

    private ToolResult runTool(State ending) {
        var result = new ToolResult(call, ending, fileText);
        pipes.toolStarted(call);
        pipes.toolFinished(result);
        return result;
    }

    private <T> List<T> listenTo(Topic<T> topic) {
        var events = new ArrayList<T>();
        bus.on(topic, events::add);
        return events;
    }

    private static final class Screen implements UserPipe {
        final StringBuilder text = new StringBuilder();
        final List<ToolStatus> statuses = new ArrayList<>();

        @Override
        public void text(String piece) {
            text.append(piece);
        }

        @Override
        public void tool(ToolStatus status) {
            statuses.add(status);
        }

        @Override
        public String toString() {
            return quote(text.toString());
        }
    }

    /** Looks at the user's screen after each piece that it writes. */
    private final class ScriptedModel implements Models {
        final List<String> seenAfterPiece = new ArrayList<>();
        String thought = "";

        @Override
        public List<Model> candidates(@Nullable String preferredModel) {
            return List.of(
                    new Model(new Endpoint("scripted", Endpoint.Protocol.OPENAI, "", "", ""), "tides", Map.of()));
        }

        @Override
        public Answer call(Request request, ReplyListener listener, Caller caller) {
            if (!thought.isEmpty()) {
                listener.reasoning(thought);
            }
            for (String piece : pieces) {
                listener.text(piece);
                seenAfterPiece.add(screen.text.toString());
            }
            var message = new AssistantMessage(String.join("", pieces), thought, List.of(), null);
            return new Answer(
                    new Reply(message, FinishReason.STOP, null),
                    candidates(null).get(0),
                    0);
        }
    }
}
