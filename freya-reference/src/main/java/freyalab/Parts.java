package freyalab;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.compaction.HistoryCut;
import freyalab.compaction.TurnCut;
import freyalab.event.EventBus;
import freyalab.event.ReplayingEventBus;
import freyalab.provider.ErrorTriage;
import freyalab.provider.HttpTransport;
import freyalab.provider.StructuredErrorTriage;
import freyalab.provider.Transport;
import freyalab.proxy.CapabilityShaper;
import freyalab.proxy.FallbackChain;
import freyalab.proxy.HealthAwareChain;
import freyalab.proxy.RequestShaper;
import freyalab.session.MemoryStorage;
import freyalab.session.Storage;
import freyalab.stream.ByteSseParser;
import freyalab.stream.SseParser;
import freyalab.stream.TagThoughtFilter;
import freyalab.stream.ThoughtFilter;
import freyalab.support.ShortLivedThreads;
import freyalab.support.Sleeper;
import freyalab.token.BpeTokenCounter;
import freyalab.token.TokenCounter;
import freyalab.tool.ApprovalGate;
import freyalab.tool.ArgumentCheck;
import freyalab.tool.AskFirstGate;
import freyalab.tool.RealPathWorkspace;
import freyalab.tool.SchemaArgumentCheck;
import freyalab.tool.Workspace;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * All that can be replaced in an agent: first the parts that it is made of, then its ways to the outside world. Start
 * from {@link #defaults()}. A part that needs another is given as a factory, so the order of replacements is free.
 *
 * @param workspace given the workspace's root
 * @param sseParser asked once for each reply
 * @param thoughtFilter asked once for each reply, given whether that starts inside a thought
 * @param eventBus given the background executor, and whom to tell of a failing listener
 * @param toolExecutor runs tool calls while the turn waits; {@code Runnable::run} will do
 * @param backgroundExecutor runs compaction after a turn, and replays events; never within {@code execute}
 * @param storage holds the sessions
 */
public record Parts(
        TokenCounter tokenCounter,
        Function<Clock, ErrorTriage> errorTriage,
        Function<Clock, FallbackChain> fallbackChain,
        RequestShaper requestShaper,
        ArgumentCheck argumentCheck,
        ApprovalGate approvalGate,
        Function<Path, Workspace> workspace,
        HistoryCut historyCut,
        Supplier<SseParser> sseParser,
        Function<Boolean, ThoughtFilter> thoughtFilter,
        BiFunction<Executor, Consumer<RuntimeException>, EventBus> eventBus,
        Clock clock,
        Sleeper sleeper,
        Random random,
        Executor toolExecutor,
        Executor backgroundExecutor,
        Transport transport,
        Storage storage) {

    private static final Executor THREADS = ShortLivedThreads.named("freya-worker");

    /** The reference parts, on real time and the real network, with a new store of sessions in memory. */
    public static Parts defaults() {
        return new Parts(
                new BpeTokenCounter(EncodingType.O200K_BASE),
                StructuredErrorTriage::new,
                HealthAwareChain::new,
                new CapabilityShaper(),
                new SchemaArgumentCheck(),
                new AskFirstGate(),
                RealPathWorkspace::new,
                new TurnCut(),
                () -> new ByteSseParser(SseParser.MAX_EVENT_BYTES),
                TagThoughtFilter::new,
                ReplayingEventBus::new,
                Clock.system(ZoneId.systemDefault()),
                Sleeper.system(),
                new Random(),
                THREADS,
                THREADS,
                new HttpTransport(),
                new MemoryStorage());
    }

    public Parts withTokenCounter(TokenCounter part) {
        return with(draft -> draft.tokenCounter = part);
    }

    public Parts withErrorTriage(Function<Clock, ErrorTriage> part) {
        return with(draft -> draft.errorTriage = part);
    }

    public Parts withFallbackChain(Function<Clock, FallbackChain> part) {
        return with(draft -> draft.fallbackChain = part);
    }

    public Parts withRequestShaper(RequestShaper part) {
        return with(draft -> draft.requestShaper = part);
    }

    public Parts withArgumentCheck(ArgumentCheck part) {
        return with(draft -> draft.argumentCheck = part);
    }

    public Parts withApprovalGate(ApprovalGate part) {
        return with(draft -> draft.approvalGate = part);
    }

    public Parts withWorkspace(Function<Path, Workspace> part) {
        return with(draft -> draft.workspace = part);
    }

    public Parts withHistoryCut(HistoryCut part) {
        return with(draft -> draft.historyCut = part);
    }

    public Parts withSseParser(Supplier<SseParser> part) {
        return with(draft -> draft.sseParser = part);
    }

    public Parts withThoughtFilter(Function<Boolean, ThoughtFilter> part) {
        return with(draft -> draft.thoughtFilter = part);
    }

    public Parts withEventBus(BiFunction<Executor, Consumer<RuntimeException>, EventBus> part) {
        return with(draft -> draft.eventBus = part);
    }

    public Parts withClock(Clock part) {
        return with(draft -> draft.clock = part);
    }

    public Parts withSleeper(Sleeper part) {
        return with(draft -> draft.sleeper = part);
    }

    public Parts withRandom(Random part) {
        return with(draft -> draft.random = part);
    }

    public Parts withToolExecutor(Executor part) {
        return with(draft -> draft.toolExecutor = part);
    }

    public Parts withBackgroundExecutor(Executor part) {
        return with(draft -> draft.backgroundExecutor = part);
    }

    public Parts withTransport(Transport part) {
        return with(draft -> draft.transport = part);
    }

    public Parts withStorage(Storage part) {
        return with(draft -> draft.storage = part);
    }

    private Parts with(Consumer<Draft> change) {
        var draft = new Draft();
        change.accept(draft);
        return draft.toParts();
    }

    /** A copy that can be changed, since Java has no short way to copy a record with one difference. */
    private final class Draft {
        TokenCounter tokenCounter = tokenCounter();
        Function<Clock, ErrorTriage> errorTriage = errorTriage();
        Function<Clock, FallbackChain> fallbackChain = fallbackChain();
        RequestShaper requestShaper = requestShaper();
        ArgumentCheck argumentCheck = argumentCheck();
        ApprovalGate approvalGate = approvalGate();
        Function<Path, Workspace> workspace = workspace();
        HistoryCut historyCut = historyCut();
        Supplier<SseParser> sseParser = sseParser();
        Function<Boolean, ThoughtFilter> thoughtFilter = thoughtFilter();
        BiFunction<Executor, Consumer<RuntimeException>, EventBus> eventBus = eventBus();
        Clock clock = clock();
        Sleeper sleeper = sleeper();
        Random random = random();
        Executor toolExecutor = toolExecutor();
        Executor backgroundExecutor = backgroundExecutor();
        Transport transport = transport();
        Storage storage = storage();

        Parts toParts() {
            return new Parts(
                    tokenCounter,
                    errorTriage,
                    fallbackChain,
                    requestShaper,
                    argumentCheck,
                    approvalGate,
                    workspace,
                    historyCut,
                    sseParser,
                    thoughtFilter,
                    eventBus,
                    clock,
                    sleeper,
                    random,
                    toolExecutor,
                    backgroundExecutor,
                    transport,
                    storage);
        }
    }
}
