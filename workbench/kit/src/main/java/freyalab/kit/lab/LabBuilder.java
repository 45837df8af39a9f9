package freyalab.kit.lab;

import static java.util.Objects.requireNonNull;

import freyalab.kit.lab.Lab.NearMiss;
import freyalab.kit.lab.Version.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names the parts of a {@link Lab} one by one, ending with its reference. */
public final class LabBuilder<S> {
    private final String id;
    private final int number;
    private final Class<S> seam;
    private final Map<String, String> failures = new HashMap<>();
    private final List<NearMiss<S>> nearMisses = new ArrayList<>();
    private final List<Version<S>> alternatives = new ArrayList<>();
    private String title = "";
    private Incident incident = new Incident(List.of(), List.of());
    private int minutes;
    private String knowFirst = "";
    private String task = "";
    private @Nullable Version<S> naive;
    private Lab.@Nullable SlotFiller<S> slot;
    private @Nullable Invariant caughtBy;

    LabBuilder(String id, int number, Class<S> seam) {
        this.id = id;
        this.number = number;
        this.seam = seam;
    }

    public LabBuilder<S> title(String title) {
        this.title = title;
        return this;
    }

    /** One sentence a line, in the words of someone who has the fault and does not know its cause. */
    public LabBuilder<S> symptoms(String lines) {
        incident = new Incident(split(lines, "\n"), incident.keywords());
        return this;
    }

    /** Other words that people search for when they have the fault, with commas between them. */
    public LabBuilder<S> keywords(String words) {
        incident = new Incident(incident.symptoms(), split(words, ","));
        return this;
    }

    public LabBuilder<S> takes(int minutes, String knowFirst) {
        this.minutes = minutes;
        this.knowFirst = knowFirst;
        return this;
    }

    public LabBuilder<S> task(String task) {
        this.task = task.strip();
        return this;
    }

    /** Its simple name starts with {@code Naive}. */
    public LabBuilder<S> naive(Class<?> type) {
        naive = new Version<>(Role.NAIVE, type, seam);
        return this;
    }

    /** A rule that the naive version breaks, and words that the failure contains whatever the seed. */
    public LabBuilder<S> fails(String rule, String words) {
        failures.put(rule, words);
        return this;
    }

    public LabBuilder<S> nearMiss(Class<?> type, String trap, String... breaks) {
        nearMisses.add(new NearMiss<>(new Version<>(Role.NEAR_MISS, type, seam), trap, Set.of(breaks)));
        return this;
    }

    /** A right solution of another design. It must pass every rule, and work as a learner's file. */
    public LabBuilder<S> alternative(Class<?> type) {
        alternatives.add(new Version<>(Role.ALTERNATIVE, type, seam));
        return this;
    }

    /** Makes the lab replaceable: {@code --mine} and the inspector can then run the agent on any of its versions. */
    public LabBuilder<S> fills(Lab.SlotFiller<S> slot) {
        this.slot = slot;
        return this;
    }

    /** Makes the lab examined: the invariant that its naive version breaks in {@code ./lab chaos}. */
    public LabBuilder<S> caughtBy(Invariant invariant) {
        caughtBy = invariant;
        return this;
    }

    public Lab<S> reference(Class<?> type) {
        return new Lab<>(
                id,
                number,
                title,
                incident,
                minutes,
                knowFirst,
                task,
                requireNonNull(naive, "every lab has a naive version"),
                Map.copyOf(failures),
                List.copyOf(nearMisses),
                List.copyOf(alternatives),
                new Version<>(Role.REFERENCE, type, seam),
                Optional.ofNullable(slot),
                Optional.ofNullable(caughtBy));
    }

    private static List<String> split(String text, String separator) {
        return Arrays.stream(text.split(separator))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .toList();
    }
}
