package freyalab.cli.chaos;

import freyalab.cli.chaos.Journal.Kind;
import freyalab.kit.scripted.Fault;
import freyalab.support.Cancellation;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One step while it is played: it springs each twist when its time comes, and remembers what the agent has met. */
final class Scene {
    final Cancellation cancellation = new Cancellation();

    private final List<Twist> twists;
    private final Background background;
    private final Journal journal;
    private final Map<Moment.Point, Integer> passed = new EnumMap<>(Moment.Point.class);
    private int requests;
    private int faults;
    private boolean summarising;

    Scene(List<Twist> twists, Background background, Journal journal) {
        this.twists = twists;
        this.background = background;
        this.journal = journal;
    }

    <T extends Twist> Stream<T> twists(Class<T> kind) {
        return twists.stream().filter(kind::isInstance).map(kind::cast);
    }

    boolean has(Twist twist) {
        return twists.contains(twist);
    }

    /** For points that the background reaches too. Its work is known by its cancellation. */
    void reach(Moment.Point point, Cancellation whose) {
        if (owns(whose)) {
            reach(point);
        }
    }

    void reach(Moment.Point point) {
        background.settle();
        var now = new Moment(point, passed.merge(point, 1, Integer::sum));
        // A session has one pass at a time, so a second could only wait for the first.
        if (has(new Twist.BackgroundCutsIn(now)) && !summarising) {
            background.finish();
        }
        if (has(new Twist.Cancel(now))) {
            journal.note(Kind.CANCEL, "the user cancels " + now);
            cancellation.cancel();
        }
    }

    boolean cancels() {
        return twists(Twist.Cancel.class).findAny().isPresent();
    }

    boolean owns(Cancellation whose) {
        return whose.equals(cancellation);
    }

    /** Counts a request, and returns the fault that it is to meet. */
    Optional<Fault> request(boolean forSummary, Cancellation whose) {
        if (owns(whose)) {
            summarising = forSummary;
            reach(Moment.Point.REQUEST);
        }
        int number = ++requests;
        Optional<Fault> fault = twists(Twist.Fails.class)
                .filter(fails -> fails.first() <= number && number <= fails.last())
                .map(Twist.Fails::fault)
                .findFirst();
        faults += fault.isPresent() ? 1 : 0;
        return fault;
    }

    void toolsBegin() {
        summarising = false;
    }

    int requests() {
        return requests;
    }

    int faults() {
        return faults;
    }
}
