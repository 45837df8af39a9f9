package freyalab.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.Freya;
import freyalab.FreyaBuilder;
import freyalab.Parts;
import freyalab.config.Config;
import freyalab.config.ContextSettings;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.config.Prompts;
import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Message;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolSpec;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelClient;
import freyalab.provider.ModelException;
import freyalab.session.Session;
import freyalab.session.SessionStore;
import freyalab.support.Cancellation;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import freyalab.tool.Toolbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One session, taken up by agents that are configured differently. */
class ResumedSessionTest {
    private static final Model LOCAL = model("local", "http://box.test:1/v1");
    private static final Model CLOUD = model("cloud", "https://cloud.test/v1");

    private final Session session = SessionStore.inMemory().open("s");
    private final List<Model> asked = new ArrayList<>();
    private final List<Request> requests = new ArrayList<>();
    private final Set<Model> down = new HashSet<>();
    private final List<String> warnings = new ArrayList<>();

    private static Model model(String provider, String url) {
        return new Model(new Endpoint(provider, Endpoint.Protocol.OPENAI, url, "", ""), "m", Map.of());
    }

    private FreyaBuilder agent(List<Model> chain, Model... others) {
        ModelClient client = (model, request, listener, cancellation) -> {
            asked.add(model);
            requests.add(request);
            if (down.contains(model)) {
                throw new ModelException(ErrorKind.UNAVAILABLE, "down");
            }
            return new Reply(new AssistantMessage("Yes"), FinishReason.STOP, null);
        };
        return Freya.using(new Config(chain, List.of(others), ContextSettings.DEFAULTS, false))
                .parts(Parts.defaults().with(ModelClient.SLOT, client).withBackgroundExecutor(task -> {}))
                .retries(0)
                .warnings(warnings::add);
    }

    private void turn(FreyaBuilder agent) {
        try (Freya freya = agent.build()) {
            freya.agent().run(session, "hello", text -> {});
        }
    }

    @Test
    void aNewServerInTheChainGetsNothingOfAnOldSession() {
        turn(agent(List.of(LOCAL)));
        turn(agent(List.of(CLOUD), LOCAL));
        down.add(LOCAL);
        assertThatThrownBy(() -> turn(agent(List.of(LOCAL, CLOUD)))).hasMessageContaining("down");

        assertThat(asked).containsExactly(LOCAL, LOCAL, LOCAL);
        assertThat(warnings).singleElement().asString().contains("stays with local:m");
    }

    @Test
    void aSessionThatBeganOnAChainFailsOverWithinIt() {
        turn(agent(List.of(LOCAL, CLOUD)));
        turn(agent(List.of(LOCAL)));
        down.add(LOCAL);
        turn(agent(List.of(LOCAL, CLOUD)));

        assertThat(asked).containsExactly(LOCAL, LOCAL, LOCAL, CLOUD);
    }

    @Test
    void aServerThatWasDeletedOrChangedItsUrlStopsTurnsAndCompaction() {
        turn(agent(List.of(LOCAL)));
        turn(agent(List.of(LOCAL)));

        for (Model other :
                List.of(CLOUD, model("local", "http://box.test:2/v1"), model("local", "http://box.test:1/x"))) {
            assertThatThrownBy(() -> turn(agent(List.of(other))))
                    .hasMessageContaining("stays with local:m at http://box.test:1/v1");
            try (Freya freya = agent(List.of(other)).build()) {
                assertThatThrownBy(() -> freya.agent().compact(session, new Cancellation()))
                        .hasMessageContaining("nothing was sent");
            }
        }
        assertThat(asked).containsOnly(LOCAL);
        assertThat(session.transcript()).hasSize(4);
    }

    @Test
    void namingAModelMovesTheSession() {
        turn(agent(List.of(LOCAL)));
        session.update(state -> state.movedTo(CLOUD));
        turn(agent(List.of(LOCAL), CLOUD));
        session.update(state -> state.withModel(null));
        turn(agent(List.of(LOCAL), CLOUD));

        assertThat(asked).containsExactly(LOCAL, CLOUD, LOCAL);
    }

    @Test
    void aRenamedProviderAtTheSameServerGoesOn() {
        Model renamed = model("box", "HTTP://Box.test:1/v1/");
        session.update(state -> state.movedTo(LOCAL));
        turn(agent(List.of(CLOUD), renamed));

        assertThat(asked).containsExactly(renamed);
    }

    @Test
    void aModelWithTheSameKeyOnAnotherServerIsNeverAsked() {
        session.update(state -> state.movedTo(LOCAL));

        assertThatThrownBy(() -> turn(agent(List.of(model("local", "http://box.test:2/v1")), LOCAL)))
                .hasMessageContaining("nothing was sent");
        assertThat(asked).isEmpty();
    }

    @Test
    void aToolboxThatIsAddedLaterIsOfferedAndOneThatWasPutAwayIsNot() {
        turn(agent(List.of(LOCAL)).toolbox(box("old")));
        session.update(state -> state.withToolboxes(Map.of(), state.knownToolboxes()));
        turn(agent(List.of(LOCAL))
                .toolbox(box("old"))
                .toolbox(box("added"))
                .toolbox(box("spare").onDemand()));

        assertThat(requests.get(1).tools())
                .map(ToolSpec::name)
                .containsExactly("added", "load_toolbox", "unload_toolbox");
    }

    @Test
    void anEmptySystemFileMeansNoSystemMessage(@TempDir Path config) throws IOException {
        Files.writeString(Files.createDirectory(config.resolve("prompts")).resolve("system.md"), "\uFEFF\r\n");
        turn(agent(List.of(LOCAL)).prompts(Prompts.load(config)));

        assertThat(requests.get(0).messages()).map(Message::role).containsExactly("user");
    }

    private static Toolbox box(String name) {
        return Toolbox.of(name, name, Tool.of(name, name, Parameters.of("x", "string"), (arguments, context) -> ""));
    }
}
