package freyalab.kit.scripted;

import java.util.List;
import java.util.Optional;

/** The faults that apply to one request. */
record Faults(List<Fault> all) {
    static final Faults NONE = new Faults(List.of());

    <F extends Fault> Optional<F> find(Class<F> kind) {
        return all.stream().filter(kind::isInstance).map(kind::cast).findFirst();
    }
}
