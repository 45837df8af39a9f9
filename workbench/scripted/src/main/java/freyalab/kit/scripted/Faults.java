package freyalab.kit.scripted;

import java.util.List;
import java.util.Optional;

/** The faults that apply to one request. */
record Faults(List<Fault> all) {
    static final Faults NONE = new Faults(List.of());

    <F extends Fault> Optional<F> find(Class<F> kind) {
        return all.stream().filter(kind::isInstance).map(kind::cast).findFirst();
    }

    boolean has(Class<? extends Fault> kind) {
        return find(kind).isPresent();
    }

    /** The faults that only divide a body into chunks. No others apply to the body of an error status. */
    Faults chunking() {
        return new Faults(all.stream()
                .filter(fault -> fault instanceof Fault.TinyChunks || fault instanceof Fault.SplitChunks)
                .toList());
    }
}
