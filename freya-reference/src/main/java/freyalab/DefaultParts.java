package freyalab;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.agent.Agent;
import freyalab.agent.DualPipe;
import freyalab.agent.Loop;
import freyalab.agent.Prompter;
import freyalab.agent.ReactLoop;
import freyalab.agent.SessionServers;
import freyalab.agent.TurnPipes;
import freyalab.agent.UserPipe;
import freyalab.compaction.BoundedPass;
import freyalab.compaction.CompactionPass;
import freyalab.compaction.Compactor;
import freyalab.compaction.ContextBudget;
import freyalab.compaction.HistoryCut;
import freyalab.compaction.IdleToolboxes;
import freyalab.compaction.PassRunner;
import freyalab.compaction.PassScheduler;
import freyalab.compaction.Summariser;
import freyalab.compaction.ToolboxEviction;
import freyalab.compaction.TurnCut;
import freyalab.compaction.WindowBudget;
import freyalab.config.Model;
import freyalab.event.EventBus;
import freyalab.event.ReplayingEventBus;
import freyalab.prompt.PromptLayout;
import freyalab.prompt.PromptSection;
import freyalab.prompt.PromptSection.Kind;
import freyalab.prompt.RequestLayout;
import freyalab.prompt.SectionPrompter;
import freyalab.provider.ErrorTriage;
import freyalab.provider.HttpTransport;
import freyalab.provider.ModelClient;
import freyalab.provider.StructuredErrorTriage;
import freyalab.provider.Transport;
import freyalab.provider.Vendor;
import freyalab.provider.VendorClient;
import freyalab.provider.gemini.Gemini;
import freyalab.provider.openai.OpenAi;
import freyalab.proxy.CapabilityShaper;
import freyalab.proxy.FallbackChain;
import freyalab.proxy.HealthAwareChain;
import freyalab.proxy.HistoryRepair;
import freyalab.proxy.HistoryReplay;
import freyalab.proxy.ModelProxy;
import freyalab.proxy.Models;
import freyalab.proxy.RequestShaper;
import freyalab.proxy.RetryPolicy;
import freyalab.refusal.EmptyReplyGuard;
import freyalab.refusal.Refusals;
import freyalab.session.LoadedSessions;
import freyalab.session.MemoryStorage;
import freyalab.session.RecordLog;
import freyalab.session.SessionCache;
import freyalab.session.SessionLocks;
import freyalab.session.SessionLog;
import freyalab.session.SessionStore;
import freyalab.session.Storage;
import freyalab.session.WriteLocks;
import freyalab.stream.ByteSseParser;
import freyalab.stream.SseParser;
import freyalab.stream.TagThoughtFilter;
import freyalab.stream.ThoughtFilter;
import freyalab.support.ShortLivedThreads;
import freyalab.support.Sleeper;
import freyalab.support.Slot;
import freyalab.textprotocol.CallInTextGuard;
import freyalab.textprotocol.ReactParser;
import freyalab.textprotocol.TextProtocol;
import freyalab.textprotocol.TextReact;
import freyalab.token.BpeTokenCounter;
import freyalab.token.TokenCounter;
import freyalab.tool.ApprovalGate;
import freyalab.tool.ArgumentCheck;
import freyalab.tool.AskFirstGate;
import freyalab.tool.CallDispatcher;
import freyalab.tool.RealPathWorkspace;
import freyalab.tool.SchemaArgumentCheck;
import freyalab.tool.ToolDispatcher;
import freyalab.tool.ToolRunner;
import freyalab.tool.ToolSource;
import freyalab.window.CutGuard;
import freyalab.window.ServerWindows;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** The reference part for every slot. Read it as a map of the library. In each recipe, {@code w} is the wiring. */
final class DefaultParts {
    static final Slot<ModelProxy> PROXY = new Slot<>("proxy");

    private static final Executor THREADS = ShortLivedThreads.named("freya-worker");

    private DefaultParts() {}

    static Parts all() {
        return turns(compaction(sessions(tools(models(outsideWorld())))));
    }

    private static Parts outsideWorld() {
        return Parts.NONE
                .withClock(Clock.system(ZoneId.systemDefault()))
                .withSleeper(Sleeper.system())
                .withRandom(new Random())
                .withToolExecutor(THREADS)
                .withBackgroundExecutor(THREADS)
                .withTransport(new HttpTransport())
                .withStorage(new MemoryStorage());
    }

    private static Parts models(Parts parts) {
        return parts.add(Vendor.SLOT, w -> new OpenAi())
                .add(Vendor.SLOT, w -> new Gemini())
                .withSseParser(() -> new ByteSseParser(SseParser.MAX_EVENT_BYTES))
                .withThoughtFilter(TagThoughtFilter::new)
                .withErrorTriage(StructuredErrorTriage::new)
                .wire(ModelClient.SLOT, DefaultParts::client)
                .with(ReactParser.SLOT, new TextReact())
                .with(HistoryRepair.SLOT, new HistoryReplay())
                .withFallbackChain(HealthAwareChain::new)
                .withRequestShaper(new CapabilityShaper())
                .wire(RetryPolicy.SLOT, DefaultParts::retryPolicy)
                .wire(PROXY, DefaultParts::proxy)
                .wire(Models.SLOT, w -> w.get(PROXY));
    }

    private static Parts tools(Parts parts) {
        return parts.with(ToolSource.SLOT, List.of())
                .withWorkspace(RealPathWorkspace::new)
                .withArgumentCheck(new SchemaArgumentCheck())
                .withApprovalGate(new AskFirstGate())
                .wire(CallDispatcher.SLOT, w -> new ToolDispatcher(w.get(Parts.TOOL_EXECUTOR)));
    }

    private static Parts sessions(Parts parts) {
        return parts.wire(WriteLocks.SLOT, w -> new SessionLocks(w.get(Storage.SLOT)))
                .wire(RecordLog.SLOT, w -> id -> new SessionLog(w.get(Storage.SLOT), id, w.warnings()))
                .with(LoadedSessions.SLOT, shelf -> new SessionCache<>(shelf, LoadedSessions.CAPACITY))
                .wire(SessionStore.SLOT, DefaultParts::sessionStore);
    }

    private static Parts compaction(Parts parts) {
        return parts.withTokenCounter(new BpeTokenCounter(EncodingType.O200K_BASE))
                .withHistoryCut(new TurnCut())
                .wire(
                        ContextBudget.SLOT,
                        w -> size -> new WindowBudget(w.config().context(), size))
                .wire(CompactionPass.SLOT, w -> summariser -> pass(w, summariser))
                .wire(PassScheduler.SLOT, w -> new PassRunner())
                .wire(
                        ToolboxEviction.SLOT,
                        w -> new IdleToolboxes(w.config().context().toolboxIdleTimeoutRounds()))
                .wire(ServerWindows.SLOT, DefaultParts::serverWindows)
                .wire(Compactor.SLOT, w -> w.closing(compactor(w)))
                .wire(
                        Refusals.SLOT,
                        w -> new Refusals(w.get(Models.SLOT), w.get(Compactor.SLOT), w.get(EventBus.SLOT)));
    }

    private static Parts turns(Parts parts) {
        return parts.withEventBus(ReplayingEventBus::new)
                .add(
                        PromptSection.SLOT,
                        w -> new PromptSection(
                                Kind.STABLE, session -> w.prompts().get("system")))
                .with(RequestLayout.SLOT, new PromptLayout())
                .wire(Prompter.SLOT, DefaultParts::prompter)
                .wire(TurnPipes.SLOT, w -> (caller, user) -> pipes(w, caller, user))
                .wire(Loop.SLOT, w -> new ReactLoop(w.maxSteps(), w.prompts().get("step-limit")))
                .wire(Agent.SLOT, DefaultParts::agent);
    }

    private static ModelClient client(Wiring w) {
        var client = new VendorClient(
                w.get(Vendor.SLOT),
                w.get(Transport.SLOT),
                w.get(SseParser.SLOT),
                w.get(ThoughtFilter.SLOT),
                w.get(ErrorTriage.SLOT),
                w.get(Parts.CLOCK));
        w.config().effectiveChain().forEach(client::requireVendor);
        return client;
    }

    private static RetryPolicy retryPolicy(Wiring w) {
        return new RetryPolicy(w.retries(), RetryPolicy.DEFAULT_BUDGET, w.get(Parts.RANDOM));
    }

    private static ModelProxy proxy(Wiring w) {
        return new ModelProxy(
                w.config().effectiveChain(),
                w.config().models(),
                guardedClient(w),
                w.get(HistoryRepair.SLOT),
                w.get(FallbackChain.SLOT),
                w.get(RequestShaper.SLOT),
                w.get(RetryPolicy.SLOT),
                w.get(Sleeper.SLOT),
                w.get(EventBus.SLOT));
    }

    /** The slot's client is innermost, so that a wrapper of it sees what the model is really sent. */
    private static ModelClient guardedClient(Wiring w) {
        var uncut = new CutGuard(w.get(ModelClient.SLOT), w.get(ServerWindows.SLOT), w.get(TokenCounter.SLOT));
        return new EmptyReplyGuard(new CallInTextGuard(withTextProtocol(w, uncut)));
    }

    private static ModelClient withTextProtocol(Wiring w, ModelClient client) {
        boolean needed = Stream.concat(w.config().chain().stream(), w.config().models().stream())
                .anyMatch(Model::callsToolsInText);
        return needed
                ? textProtocol(w).addTo(client, w.get(ReactParser.SLOT), w.get(HistoryRepair.SLOT), w.get(Parts.RANDOM))
                : client;
    }

    private static TextProtocol textProtocol(Wiring w) {
        return new TextProtocol(w.prompts().get("text-react"));
    }

    private static SessionStore sessionStore(Wiring w) {
        return new SessionStore(
                w.get(Storage.SLOT), w.get(WriteLocks.SLOT), w.get(RecordLog.SLOT), w.get(LoadedSessions.SLOT));
    }

    private static CompactionPass pass(Wiring w, Summariser summariser) {
        return new BoundedPass(w.get(HistoryCut.SLOT), summariser, w.get(TokenCounter.SLOT));
    }

    private static ServerWindows serverWindows(Wiring w) {
        return new ServerWindows(
                w.get(Transport.SLOT), w.get(ModelClient.SLOT), w.get(TokenCounter.SLOT), w.get(Parts.RANDOM));
    }

    private static Compactor compactor(Wiring w) {
        return new Compactor(
                w.config().context(),
                w.get(Models.SLOT),
                w.get(ServerWindows.SLOT),
                w.get(TokenCounter.SLOT),
                w.get(ContextBudget.SLOT).andThen(textProtocol(w)::addTo),
                w.get(CompactionPass.SLOT),
                w.get(PassScheduler.SLOT),
                w.prompts().get("summarise"),
                w.get(EventBus.SLOT),
                w.get(Parts.BACKGROUND_EXECUTOR));
    }

    private static Prompter prompter(Wiring w) {
        return new SectionPrompter(
                w.get(PromptSection.SLOT),
                w.prompts().get("summary-heading"),
                w.get(RequestLayout.SLOT),
                w.get(Parts.CLOCK));
    }

    private static TurnPipes pipes(Wiring w, Models.Caller caller, UserPipe user) {
        return new DualPipe(w.get(Models.SLOT), caller, user, w.get(EventBus.SLOT));
    }

    private static Agent agent(Wiring w) {
        return new Agent(
                w.get(Loop.SLOT),
                w.get(Prompter.SLOT),
                w.get(TurnPipes.SLOT),
                w.get(ToolSource.SLOT),
                new ToolRunner(w.get(ArgumentCheck.SLOT), w.get(ApprovalGate.SLOT), w.get(CallDispatcher.SLOT)),
                w.get(ToolboxEviction.SLOT),
                w.get(Compactor.SLOT),
                w.get(Refusals.SLOT),
                new SessionServers(w.config(), w.warnings()));
    }
}
