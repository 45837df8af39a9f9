import com.knuddels.jtokkit.api.EncodingType;
import freyalab.*;
import freyalab.agent.*;
import freyalab.compaction.*;
import freyalab.config.*;
import freyalab.event.*;
import freyalab.kit.scripted.*;
import freyalab.message.*;
import freyalab.provider.*;
import freyalab.proxy.*;
import freyalab.session.*;
import freyalab.stream.*;
import freyalab.support.*;
import freyalab.token.*;
import freyalab.tool.*;
import java.nio.file.Path;
import java.time.*;
import java.util.*;

/** Calls what the manual of 0.1.0 tells a user to call. Its argument is an empty folder. */
public final class Tour {
    public static void main(String[] args) {
        Path folder = Path.of(args[0]);
        var provider = new ScriptedProvider(Script.of(List.of(
                        Script.call("high_tide", "{\"port\": \"Bergen\"}"),
                        new AssistantMessage("At noon."),
                        new AssistantMessage("Goodbye."),
                        new AssistantMessage("They spoke of tides."))))
                .window(4096)
                .accepting("image")
                .alternatingRoles(true)
                .recording();
        provider.failNext(Fault.Status.rateLimit(Duration.ofSeconds(3)), new Fault.Status(503));
        List<Fault> others = List.of(
                new Fault.Cut(5), new Fault.Stall(5), new Fault.ErrorInside(1), new Fault.Status(429, "quota", null));
        provider.faults(new Fault.TinyChunks(7), new Fault.SplitTags(), new Fault.Drip(Duration.ZERO));
        var waits = new ArrayList<Duration>();
        Parts parts = Parts.defaults()
                .withTokenCounter(new BpeTokenCounter(EncodingType.O200K_BASE))
                .withErrorTriage(StructuredErrorTriage::new)
                .withFallbackChain(HealthAwareChain::new)
                .withRequestShaper(new CapabilityShaper())
                .withArgumentCheck(new SchemaArgumentCheck())
                .withApprovalGate(new AskFirstGate())
                .withWorkspace(RealPathWorkspace::new)
                .withHistoryCut(new TurnCut())
                .withSseParser(() -> new ByteSseParser(SseParser.MAX_EVENT_BYTES))
                .withThoughtFilter(TagThoughtFilter::new)
                .withEventBus(ReplayingEventBus::new)
                .withTransport(new HttpTransport())
                .withStorage(new FileStorage(folder.resolve("sessions")))
                .withTransport(provider)
                .withClock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC))
                .withSleeper((duration, cancellation) -> waits.add(duration))
                .withRandom(new Random(1))
                .withToolExecutor(Runnable::run)
                .withBackgroundExecutor(task -> {});
        Tool tide = Tool.of(
                "high_tide",
                "When the next high tide is",
                Parameters.of("port", "string"),
                (arguments, context) -> "12:05 in " + arguments.path("port").asString());
        Tool idle = Tool.of(new ToolSpec("idle", "Does nothing", "{}"), (arguments, context) -> "");

        try (Freya freya = Freya.using(provider.model())
                        .parts(parts)
                        .tools(tide.irreversible())
                        .toolbox(Toolbox.of("spare", "nothing", idle.alone()).onDemand())
                        .workspace(folder.resolve("workspace"))
                        .maxSteps(5)
                        .retries(2)
                        .prompts(Prompts.load(folder))
                        .requestLog(folder.resolve("logs"))
                        .warnings(System.out::println)
                        .build();
                Session session = freya.sessions().open("trip")) {
            var heard = new TreeSet<String>();
            freya.bus().on(TokenConsumed.TOPIC, event -> heard.add("tokens"));
            freya.bus().on(ModelNotice.TOPIC, event -> heard.add("notice"));
            freya.bus().on(ToolStatus.TOPIC, event -> heard.add("status"));
            freya.bus().on(Reasoning.TOPIC, event -> heard.add("reasoning"));
            freya.bus().on(Observation.TOPIC, event -> heard.add(event.result().content()));
            freya.bus().on(Compacted.TOPIC, event -> heard.add(event.summary()));

            Approver yes = invocation -> java.util.concurrent.CompletableFuture.completedFuture(true);
            Outcome first = freya.agent().run(session, new UserMessage("When?"), text -> {}, yes, new Cancellation());
            System.out.println(first.finish() + " " + first.text() + " after " + waits.get(0));
            freya.agent().run(session, "Thanks", System.out::print);
            freya.agent().compact(session, new Cancellation());
            freya.awaitBackground();
            System.out.println("\n" + heard);
            System.out.println(freya.agent().gauge(session).window() + " " + freya.health().get(0).state());
            try {
                freya.agent().run(session, "More", text -> {});
            } catch (ModelException e) {
                System.out.println(e.kind() + " " + provider.requests().size() + " " + provider.refusals().size());
            }
        }

        var store = new SessionStore(new FileStorage(folder.resolve("sessions")), System.err::println);
        List<Message> transcript = store.read("trip").orElseThrow().transcript();
        var disk = new MemoryStorage();
        disk.failAfter(1000);
        disk.restart().powerCut().crashAfter(1000);
        System.out.println(transcript.size() + " " + SessionStore.inMemory().list().size() + " "
                + Config.load(folder, System.getenv()).chain().size());
    }
}
