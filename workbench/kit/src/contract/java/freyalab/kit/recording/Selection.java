package freyalab.kit.recording;

import freyalab.kit.contract.Search;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which of a rule's many calls to keep. */
public sealed interface Selection extends Serializable {
    Selection LAST_CASE = new LastCase();

    /** The smallest failing input of a search, or else the last calls before the rule ended. */
    record LastCase() implements Selection {}

    /**
     * The calls that were kept of another version's run.
     *
     * @param phase goes up by one at the start and at the end of each search
     * @param searchInput null if the calls were made outside a search
     * @param firstStep counted from the start of the phase, or of the search's input
     * @param inputs a hash of each step's method and arguments
     */
    record Place(int phase, Search.@Nullable Input searchInput, int firstStep, List<Integer> inputs)
            implements Selection {}
}
