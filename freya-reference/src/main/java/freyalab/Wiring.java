package freyalab;

import freyalab.config.Config;
import freyalab.config.Prompts;
import freyalab.prompt.LivePrompts;
import freyalab.support.Api;
import freyalab.support.FreyaException;
import freyalab.support.Slot;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes the parts of one agent, each once. A recipe takes a part's collaborators and settings from here and passes them
 * to the constructor, so the part itself knows nothing of slots. Safe for any thread.
 */
@Api
public final class Wiring {
    /** What the builder was told. */
    record Settings(Config config, Prompts prompts, int maxSteps, int retries, Consumer<String> warnings) {}

    private final Parts parts;
    private final Settings settings;
    private final Map<Slot<?>, Object> made = new HashMap<>();
    private final Set<Slot<?>> beingMade = new LinkedHashSet<>();
    private final Deque<AutoCloseable> toClose = new ArrayDeque<>();

    Wiring(Parts parts, Settings settings) {
        this.parts = parts;
        this.settings = settings;
    }

    /** Makes every part now, so that a mistake fails the build and not a later turn. */
    void makeAll() {
        try {
            parts.slots().forEach(this::get);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /**
     * The part in a slot. If two parts need each other, give one of them a supplier, {@code () -> wiring.get(slot)}.
     *
     * @throws FreyaException if the slot is empty, or its part is null or needs itself
     */
    @SuppressWarnings("unchecked") // Parts accepts only a recipe of the slot's own type.
    public synchronized <T> T get(Slot<T> slot) {
        Object part = made.get(slot);
        if (part != null) {
            return (T) part;
        }
        if (!beingMade.add(slot)) {
            throw new FreyaException("the part " + slot + " needs itself, by way of " + beingMade);
        }
        try {
            T fresh = Parts.requirePart(slot, parts.recipe(slot).apply(this));
            made.put(slot, fresh);
            return fresh;
        } finally {
            beingMade.remove(slot);
        }
    }

    /**
     * Returns the resource, and closes it when the agent is closed. Use it for a part that holds a process or a socket.
     */
    public synchronized <T extends AutoCloseable> T closing(T resource) {
        toClose.push(resource);
        return resource;
    }

    public Config config() {
        return settings.config();
    }

    /** The prompts as they were loaded. For a text that follows the user's edits, use {@link #prompt}. */
    public Prompts prompts() {
        return settings.prompts();
    }

    /** Gives the prompt of that name as it was when the running turn began. Call it each time that you need the text. */
    public Supplier<String> prompt(String name) {
        LivePrompts prompts = get(LivePrompts.SLOT);
        return () -> prompts.get(name);
    }

    public int maxSteps() {
        return settings.maxSteps();
    }

    public int retries() {
        return settings.retries();
    }

    /** Hears of trouble that fails no turn. */
    public Consumer<String> warnings() {
        return settings.warnings();
    }

    /** Last made, first closed, so a part is closed before its collaborators. Holds no lock, as closing may wait. */
    void close() {
        for (AutoCloseable resource = nextToClose(); resource != null; resource = nextToClose()) {
            try {
                resource.close();
            } catch (Exception e) {
                warnings().accept("a part could not be closed: " + e);
            }
        }
    }

    private synchronized @Nullable AutoCloseable nextToClose() {
        return toClose.poll();
    }
}
