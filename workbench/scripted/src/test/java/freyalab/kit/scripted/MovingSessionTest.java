package freyalab.kit.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.Freya;
import freyalab.Parts;
import freyalab.agent.UserPipe;
import freyalab.config.Config;
import freyalab.config.ContextSettings;
import freyalab.config.Endpoint.Protocol;
import freyalab.config.Model;
import freyalab.kit.time.VirtualClock;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.Signature;
import freyalab.message.ToolCall;
import freyalab.message.UserMessage;
import freyalab.provider.HashedMapping;
import freyalab.provider.VendorMapping;
import freyalab.provider.WireRules;
import freyalab.session.FileStorage;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import freyalab.support.FreyaException;
import freyalab.tool.Approver;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One session moves among servers of all three protocols: by choice between turns, and by fallback within one.
 * {@link RandomVendors} checks each request. For a longer search, give {@code -Dsessions=1000}.
 */
class MovingSessionTest {
    private static final int SESSIONS = Integer.getInteger("sessions", 20);
    private static final Attachment IMAGE = new Attachment("chart.png", "image/png", "iVBORw0KGgo=", "");
    private static final Map<String, Tool.Action> TOOLS = Map.of(
            "tide", (arguments, context) -> "Six.",
            "harbour.depth", (arguments, context) -> "",
            "9 lives", (arguments, context) -> " \n",
            "查潮汐",
                    (arguments, context) -> {
                        throw new FreyaException("no such port");
                    });

    private static final String NOT_RENAMED = "tide|(un)?load_toolbox|multi_tool_use.parallel";

    @TempDir
    Path folder;

    @Test
    void noRequestIsRefusedAndEachSignatureGoesBackToItsSignerAlone() throws IOException {
        Set<String> seen = runSessions(new HashedMapping());

        for (Protocol from : Protocol.BUILT_IN) {
            assertThat(seen).contains("a summary by " + from);
            for (Protocol to : Protocol.BUILT_IN) {
                assertThat(seen).contains(from + " to " + to + " in a turn", from + " to " + to + " between turns");
            }
        }
        for (String server : List.of("gateway-a", "gemini-a", "claude-a", "binding")) {
            assertThat(seen).contains("a signature back to " + server);
        }
    }

    @Test
    void theTestNoticesIdsAndNamesThatAreSentAsTheyAre() {
        assertThatThrownBy(() -> runSessions((request, rules) -> new VendorMapping.Mapped(request, Map.of())))
                .hasStackTraceContaining("refused");
    }

    @Test
    void theTestNoticesASignatureThatGoesToAnotherServer() {
        VendorMapping forgetsSigners = (request, rules) -> new HashedMapping()
                .map(withSignatures(request, stored -> Signature.parse(stored).value()), rules);
        assertThatThrownBy(() -> runSessions(forgetsSigners)).hasStackTraceContaining("got a signature of");
    }

    @Test
    void theTestNoticesASignatureThatIsLost() {
        VendorMapping dropsAll =
                (request, rules) -> new HashedMapping().map(request, new WireRules(rules.callId(), "nobody"));
        assertThatThrownBy(() -> runSessions(dropsAll)).hasStackTraceContaining("got back its signature");
    }

    private Set<String> runSessions(VendorMapping mapping) throws IOException {
        var seen = new HashSet<String>();
        for (int seed = 1; seed <= SESSIONS; seed++) {
            try {
                seen.addAll(runSession(seed, mapping));
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
            }
        }
        return seen;
    }

    private Set<String> runSession(int seed, VendorMapping mapping) throws IOException {
        var random = new Random(seed);
        var vendors = new RandomVendors(random);
        var storage = new FileStorage(folder.resolve("seed-" + seed));
        var clock = new VirtualClock();
        Parts parts = Parts.defaults()
                .with(VendorMapping.SLOT, mapping)
                .withTransport(vendors)
                .withStorage(storage)
                .withClock(clock)
                .withSleeper(clock)
                .withBackgroundExecutor(Runnable::run);
        List<Message> transcript = List.of();
        String file = "";
        for (int start = 0; start < 5; start++) {
            var chain = new ArrayList<>(vendors.models());
            Collections.shuffle(chain, random);
            try (Freya freya = agent(chain, parts);
                    Session session = freya.sessions().open("s")) {
                assertThat(session.transcript()).as("the session, read again").isEqualTo(transcript);
                for (int turn = 0; turn < 2; turn++) {
                    takeTurn(freya, session, chain, vendors, random);
                    clock.sleep(Duration.ofMinutes(random.nextInt(3)), new Cancellation());
                }
                assertThat(session.transcript().subList(0, transcript.size())).isEqualTo(transcript);
                transcript = session.transcript();
            }
            String grown = new String(storage.read("s"), UTF_8);
            assertThat(grown).startsWith(file);
            file = grown;
        }
        assertStoredAsMade(transcript, vendors.calls);
        return vendors.seen;
    }

    private static Freya agent(List<Model> chain, Parts parts) {
        var compactsEarly = new ContextSettings(true, true, 0.85, 0.65, 2, 5, 100, 150, 10);
        var builder = Freya.using(new Config(chain, chain, compactsEarly, false))
                .parts(parts)
                .retries(0)
                .maxSteps(3);
        TOOLS.keySet().stream()
                .sorted()
                .forEach(name -> builder.tools(
                        Tool.of(name, "A tool.", Parameters.NONE.optional("note", "string"), TOOLS.get(name))));
        return builder.build();
    }

    private static void takeTurn(
            Freya freya, Session session, List<Model> chain, RandomVendors vendors, Random random) {
        Model chosen = chain.get(random.nextInt(chain.size()));
        boolean mayFallBack = random.nextInt(3) > 0;
        session.update(state -> mayFallBack ? state.movedToChain(chain) : state.movedTo(chosen));
        vendors.startTurn(mayFallBack ? 2 : 0);
        var prompt = List.of(
                        new UserMessage("When is high tide?"),
                        new UserMessage("And here?", List.of(IMAGE)),
                        new UserMessage("", List.of(IMAGE)))
                .get(random.nextInt(3));
        String answer = freya.agent()
                .run(session, prompt, UserPipe.NONE, Approver.NOBODY, new Cancellation())
                .text();
        assertThat(answer).contains("reply-");
    }

    /** The session has each call with the id and arguments that its model gave, and the tool's real name. */
    private static void assertStoredAsMade(List<Message> transcript, List<ToolCall> made) {
        List<ToolCall> stored = transcript.stream()
                .filter(AssistantMessage.class::isInstance)
                .flatMap(reply -> ((AssistantMessage) reply).toolCalls().stream())
                .toList();
        assertThat(stored).zipSatisfy(made, (kept, call) -> {
            assertThat(kept.id()).startsWith(call.id());
            assertThat(kept.arguments()).isEqualTo(call.arguments());
            assertThat(
                            kept.name().equals(call.name())
                                    ? call.name().matches(NOT_RENAMED)
                                    : TOOLS.containsKey(kept.name()))
                    .as("%s, stored as %s", call.name(), kept.name())
                    .isTrue();
        });
    }

    private static Request withSignatures(Request request, UnaryOperator<String> change) {
        List<Message> messages = request.messages().stream()
                .map(message -> message instanceof AssistantMessage reply && reply.signature() != null
                        ? new AssistantMessage(
                                reply.content(), reply.reasoning(), reply.toolCalls(), change.apply(reply.signature()))
                        : message)
                .toList();
        return new Request(messages, request.tools(), request.parameters());
    }
}
