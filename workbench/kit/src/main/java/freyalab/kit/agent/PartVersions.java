package freyalab.kit.agent;

import freyalab.Parts;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.lab.Version.Role;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.RejectedException;
import freyalab.kit.work.Work;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Which version of each replaceable lab the agent runs on. Immutable. Give any but the reference a throw-away home. */
public final class PartVersions {
    public static final PartVersions REFERENCE = new PartVersions(Map.of());

    private record Choice<S>(Lab.SlotFiller<S> slot, Version<S> version) {
        Parts fill(Parts parts) {
            return slot.fill(parts, version);
        }
    }

    private final Map<Lab<?>, Choice<?>> choices;

    private PartVersions(Map<Lab<?>, Choice<?>> choices) {
        this.choices = choices;
    }

    /** The labs that fill a slot, in the course's order. */
    public static List<Lab<?>> replaceable() {
        return Course.labs().stream().filter(lab -> lab.slot().isPresent()).toList();
    }

    /** The labs that the learner has started, but that the agent has no part for. */
    public static List<Lab<?>> startedButNotRun(Work work) {
        return Course.labs().stream()
                .filter(lab -> lab.slot().isEmpty() && work.started(lab))
                .toList();
    }

    /**
     * The replaceable labs that the learner has started.
     *
     * @throws UsageException if there is none
     */
    public static List<Lab<?>> started(Work work) {
        List<Lab<?>> started = replaceable().stream().filter(work::started).toList();
        if (started.isEmpty()) {
            throw new UsageException("--mine found no part of yours; begin with ./lab start and one of "
                    + String.join(", ", replaceable().stream().map(Lab::name).toList()));
        }
        return started;
    }

    /**
     * The learner's version of every replaceable lab that they have started.
     *
     * @throws UsageException if there is none, or one does not compile
     */
    public static PartVersions mine(Work work) {
        List<Lab<?>> started = started(work);
        var compiler = new LearnerCompiler();
        PartVersions versions = REFERENCE;
        for (Lab<?> lab : started) {
            versions = versions.withMine(lab, work, compiler);
        }
        return versions;
    }

    /**
     * A copy with one lab changed. The learner's file is compiled now, as it stands.
     *
     * @throws UsageException if the lab is not replaceable, or the learner's version is missing or does not compile
     */
    public <S> PartVersions with(Lab<S> lab, Role role, Work work) {
        return switch (role) {
            case NAIVE -> with(lab, lab.naive());
            case REFERENCE -> with(lab, lab.reference());
            case MINE -> withMine(lab, work, new LearnerCompiler());
            case NEAR_MISS, ALTERNATIVE, STUB -> throw new UsageException("a part is naive, mine or reference");
        };
    }

    /** A copy with one lab changed to any of its versions, near misses included. */
    public <S> PartVersions with(Lab<S> lab, Version<S> version) {
        Lab.SlotFiller<S> slot =
                lab.slot().orElseThrow(() -> new UsageException(lab.id() + " is not a replaceable part"));
        var next = new LinkedHashMap<>(choices);
        next.put(lab, new Choice<>(slot, version));
        next.values().removeIf(choice -> choice.version().role() == Role.REFERENCE);
        return new PartVersions(next);
    }

    private <S> PartVersions withMine(Lab<S> lab, Work work, LearnerCompiler compiler) {
        if (!work.started(lab)) {
            throw new UsageException("you have no version of " + lab.id() + "; begin with ./lab start " + lab.name());
        }
        try {
            return with(lab, compiler.load(lab, work.file(lab)));
        } catch (RejectedException e) {
            throw new UsageException("your " + lab.id() + " cannot run. " + e.getMessage());
        }
    }

    public Role role(Lab<?> lab) {
        Choice<?> choice = choices.get(lab);
        return choice == null ? Role.REFERENCE : choice.version().role();
    }

    /** The labs that are not on their reference. */
    public List<Lab<?>> replaced() {
        return List.copyOf(choices.keySet());
    }

    /** These parts, with the chosen versions in their slots. */
    public Parts fill(Parts parts) {
        Parts filled = parts;
        for (Choice<?> choice : choices.values()) {
            filled = choice.fill(filled);
        }
        return filled;
    }
}
