package freyalab.support;

/**
 * The key of one replaceable part of the agent. It is a constant in the part's interface.
 *
 * <p>A slot holds no default. A lab's starter imports the interface, and must not reach the lab's answer through it.
 *
 * @param <T> the type of the part
 */
@Api
@SuppressWarnings("UnusedTypeParameter") // Parts and Wiring use T to check what fills the slot.
public final class Slot<T> {
    private final String name;

    /** @param name for error messages only; two slots with one name are still two slots */
    public Slot(String name) {
        this.name = name;
    }

    @Override
    public String toString() {
        return name;
    }
}
