package freyalab.kit.recording;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.recording.Event.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One call of the rule to an instance, and all that happens until the next. The rule decides on the steps, so they are
 * the same for two versions as long as the versions answer alike.
 */
final class Step {
    private static final int MAX_CALLS = 80;
    /** Lower, so that a method that is called very often leaves room for the others. */
    private static final int MAX_CALLS_OF_ONE_METHOD = 25;

    private static final int MAX_CHARS = 50_000;

    final int number;
    /** The number of the first step of its case, as far as the contract has said. */
    final int caseStart;

    final Instance instance;
    /** How many steps the instance had before this one, with its creation. */
    final int earlierSteps;

    final List<Call> calls = new ArrayList<>();
    private final Map<String, Integer> kept = new HashMap<>();
    private final Map<String, Integer> leftOut = new TreeMap<>();
    private int chars;

    Step(int number, int caseStart, Instance instance, Call first) {
        this.number = number;
        this.caseStart = caseStart;
        this.instance = instance;
        earlierSteps = instance.steps().get();
        calls.add(first);
    }

    /** False if the call is only counted. */
    boolean add(Call call) {
        String method = Identities.strip(call.title);
        if (calls.size() >= MAX_CALLS
                || chars > MAX_CHARS
                || kept.merge(method, 1, Integer::sum) > MAX_CALLS_OF_ONE_METHOD) {
            leftOut.merge(method, 1, Integer::sum);
            return false;
        }
        return calls.add(call);
    }

    void count(List<Field> fields) {
        fields.forEach(field -> chars += field.text().length());
    }

    boolean isCreation() {
        return calls.get(0).equals(instance.creation());
    }

    int input() {
        Call first = calls.get(0);
        return Identities.strip(first.title + first.arguments).hashCode();
    }

    Optional<Event> cut() {
        List<Field> counts = leftOut.entrySet().stream()
                .map(method -> new Field(method.getKey(), tr("%d more", method.getValue())))
                .toList();
        return counts.isEmpty()
                ? Optional.empty()
                : Optional.of(new Event(Event.Kind.CUT, tr("Too many calls to show"), 1, counts));
    }
}
