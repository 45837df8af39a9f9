package freyalab;

import freyalab.compaction.HistoryCut;
import freyalab.event.EventBus;
import freyalab.provider.ErrorTriage;
import freyalab.provider.Transport;
import freyalab.proxy.FallbackChain;
import freyalab.proxy.RequestShaper;
import freyalab.session.Storage;
import freyalab.stream.SseParser;
import freyalab.stream.ThoughtFilter;
import freyalab.support.Api;
import freyalab.support.FreyaException;
import freyalab.support.Sleeper;
import freyalab.support.Slot;
import freyalab.token.TokenCounter;
import freyalab.tool.ApprovalGate;
import freyalab.tool.ArgumentCheck;
import freyalab.tool.Workspace;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says how each part of an agent is made: a recipe for each {@link Slot}. Start from {@link #defaults()}. Immutable, so
 * each method returns a changed copy.
 *
 * <p>A recipe runs when an agent is built, once for each agent, so it sees the final choice for every other slot.
 */
@Api
public final class Parts {
    public static final Slot<Clock> CLOCK = new Slot<>("clock");
    public static final Slot<Random> RANDOM = new Slot<>("random");

    /** Runs tool calls while the turn waits. {@code Runnable::run} will do. */
    public static final Slot<Executor> TOOL_EXECUTOR = new Slot<>("toolExecutor");

    /** Runs compaction after a turn, and replays events. It must not run a task within {@code execute}. */
    public static final Slot<Executor> BACKGROUND_EXECUTOR = new Slot<>("backgroundExecutor");

    static final Parts NONE = new Parts(Map.of());

    private final Map<Slot<?>, Function<Wiring, ?>> recipes;

    private Parts(Map<Slot<?>, Function<Wiring, ?>> recipes) {
        this.recipes = recipes;
    }

    /** The reference parts, on real time and the real network, with a new store of sessions in memory. */
    public static Parts defaults() {
        return DefaultParts.all();
    }

    /** Puts this part in the slot. Every agent that is built from the result shares it. */
    public <T> Parts with(Slot<T> slot, T part) {
        return wire(slot, wiring -> part);
    }

    /** Puts a part in the slot that needs other parts or settings. */
    public <T> Parts wire(Slot<T> slot, Function<Wiring, ? extends T> recipe) {
        var changed = new LinkedHashMap<>(recipes);
        changed.put(slot, recipe);
        return new Parts(changed);
    }

    /**
     * Puts a part around the one that is in the slot now. A later {@link #with} or {@link #wire} replaces both.
     *
     * @throws FreyaException if the slot is empty
     */
    public <T> Parts wrap(Slot<T> slot, BiFunction<T, Wiring, ? extends T> wrapper) {
        Function<Wiring, ? extends T> inner = recipe(slot);
        return wire(slot, wiring -> wrapper.apply(requirePart(slot, inner.apply(wiring)), wiring));
    }

    /** Adds a part to the end of a slot that holds a list. */
    public <T> Parts add(Slot<List<T>> slot, Function<Wiring, ? extends T> recipe) {
        Parts started = recipes.containsKey(slot) ? this : with(slot, List.of());
        return started.wrap(
                slot,
                (others, wiring) -> Stream.concat(
                                others.stream(), Stream.<T>of(requirePart(slot, recipe.apply(wiring))))
                        .toList());
    }

    static <T> T requirePart(Slot<?> slot, @Nullable T part) {
        if (part == null) {
            throw new FreyaException("a part for the slot " + slot + " is null");
        }
        return part;
    }

    /** The slots that are filled. */
    public Set<Slot<?>> slots() {
        return Collections.unmodifiableSet(recipes.keySet());
    }

    /**
     * How the part in a slot is made.
     *
     * @throws FreyaException if the slot is empty
     */
    @SuppressWarnings("unchecked") // wire() accepts only a recipe of the slot's own type.
    public <T> Function<Wiring, ? extends T> recipe(Slot<T> slot) {
        Function<Wiring, ?> recipe = recipes.get(slot);
        if (recipe == null) {
            throw new FreyaException("no part fills the slot " + slot);
        }
        return (Function<Wiring, ? extends T>) recipe;
    }

    // Short forms for common slots. A new slot needs none.

    public Parts withClock(Clock part) {
        return with(CLOCK, part);
    }

    public Parts withSleeper(Sleeper part) {
        return with(Sleeper.SLOT, part);
    }

    public Parts withRandom(Random part) {
        return with(RANDOM, part);
    }

    public Parts withToolExecutor(Executor part) {
        return with(TOOL_EXECUTOR, part);
    }

    public Parts withBackgroundExecutor(Executor part) {
        return with(BACKGROUND_EXECUTOR, part);
    }

    public Parts withTransport(Transport part) {
        return with(Transport.SLOT, part);
    }

    public Parts withStorage(Storage part) {
        return with(Storage.SLOT, part);
    }

    public Parts withTokenCounter(TokenCounter part) {
        return with(TokenCounter.SLOT, part);
    }

    public Parts withErrorTriage(Function<Clock, ErrorTriage> part) {
        return wire(ErrorTriage.SLOT, wiring -> part.apply(wiring.get(CLOCK)));
    }

    public Parts withFallbackChain(Function<Clock, FallbackChain> part) {
        return wire(FallbackChain.SLOT, wiring -> part.apply(wiring.get(CLOCK)));
    }

    public Parts withRequestShaper(RequestShaper part) {
        return with(RequestShaper.SLOT, part);
    }

    public Parts withArgumentCheck(ArgumentCheck part) {
        return with(ArgumentCheck.SLOT, part);
    }

    public Parts withApprovalGate(ApprovalGate part) {
        return with(ApprovalGate.SLOT, part);
    }

    public Parts withWorkspace(Function<Path, Workspace> part) {
        return with(Workspace.SLOT, part);
    }

    public Parts withHistoryCut(HistoryCut part) {
        return with(HistoryCut.SLOT, part);
    }

    public Parts withSseParser(Supplier<SseParser> part) {
        return with(SseParser.SLOT, part);
    }

    public Parts withThoughtFilter(Function<Boolean, ThoughtFilter> part) {
        return with(ThoughtFilter.SLOT, part);
    }

    /** @param part given the background executor, and whom to tell of a failing listener */
    public Parts withEventBus(BiFunction<Executor, Consumer<RuntimeException>, EventBus> part) {
        return wire(
                EventBus.SLOT,
                wiring -> part.apply(
                        wiring.get(BACKGROUND_EXECUTOR),
                        failure -> wiring.warnings().accept("a listener failed: " + failure)));
    }
}
