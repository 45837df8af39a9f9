package freyalab.kit.recording;

import freyalab.kit.contract.Search;
import freyalab.kit.recording.Recording.Limit;
import freyalab.kit.recording.Selection.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Steps that follow each other, and the ways to choose the part of them that is shown. */
record Steps(List<Step> all) {
    private static final int MAX_CALLS = 200;
    /** Few, because the rule has accepted the earlier answers, and their differences would hide the one that counts. */
    private static final int STEPS_WITHOUT_A_START = 3;

    /** From the creation of the instance that was called last, and of every other that was called since. */
    Steps lastCase() {
        int start = Math.max(0, all.size() - 1);
        for (int i = all.size() - 1; i >= start; i--) {
            start = Math.min(start, startOfCase(all.get(i).instance));
        }
        return from(start);
    }

    private int startOfCase(Instance instance) {
        return all.stream()
                .filter(step -> step.isCreation() && step.instance.equals(instance))
                .findFirst()
                .map(creation -> Math.max(0, creation.caseStart - all.get(0).number))
                .orElse(0);
    }

    /** As many of the last steps as a person will read. */
    Steps shortened() {
        int start = all.size();
        int calls = 0;
        while (start > 0 && calls + all.get(start - 1).calls.size() <= MAX_CALLS) {
            calls += all.get(--start).calls.size();
        }
        boolean whole = start == all.size()
                || all.get(start).number == 0
                || all.get(start).isCreation();
        return from(whole ? start : Math.max(start, all.size() - STEPS_WITHOUT_A_START));
    }

    /**
     * The longest row of steps with the inputs that the place starts with. The step's number only breaks a tie, because
     * a rule that fails often repeats a call to write its message.
     */
    Steps matching(Place place) {
        List<Integer> inputs = inputs();
        return IntStream.range(0, all.size())
                .mapToObj(start -> {
                    int length = 0;
                    while (length < place.inputs().size()
                            && start + length < inputs.size()
                            && inputs.get(start + length).equals(place.inputs().get(length))) {
                        length++;
                    }
                    return all.subList(start, start + length);
                })
                .filter(row -> !row.isEmpty())
                .max(Comparator.<List<Step>>comparingInt(List::size)
                        .thenComparingInt(row -> -Math.abs(row.get(0).number - place.firstStep())))
                .map(Steps::new)
                .orElse(new Steps(List.of()));
    }

    Recording toRecording(int phase, Search.@Nullable Input searchInput, Thread launcher, boolean severalCallers) {
        List<Instance> instances =
                all.stream().map(step -> step.instance).distinct().toList();
        List<Thread> threads = Stream.concat(
                        instances.stream().map(Instance::creation), all.stream().flatMap(step -> step.calls.stream()))
                .map(call -> call.thread)
                .filter(thread -> !thread.equals(launcher))
                .distinct()
                .toList();
        Set<Limit> limits = EnumSet.noneOf(Limit.class);
        if (severalCallers || threads.size() > 1) {
            limits.add(Limit.THREADS);
        }
        if (instances.stream().anyMatch(this::hadEarlierCalls)) {
            limits.add(Limit.EARLIER_CALLS);
        }
        if (!instances.stream().allMatch(Instance::proxied)) {
            limits.add(Limit.CALLBACKS_ONLY);
        }
        var place = new Place(phase, searchInput, all.isEmpty() ? 0 : all.get(0).number, inputs());
        return new Recording(events(threads), place, limits);
    }

    private List<List<Event>> events(List<Thread> threads) {
        var identities = new Identities();
        var shown = new HashSet<Instance>();
        var steps = new ArrayList<List<Event>>();
        for (Step step : all) {
            var calls = new ArrayList<>(step.calls);
            if (shown.add(step.instance) && !step.isCreation()) {
                calls.add(0, step.instance.creation());
            }
            Stream<Event> events =
                    calls.stream().map(call -> call.toEvent(Math.max(0, threads.indexOf(call.thread)) + 1));
            steps.add(Stream.concat(events, step.cut().stream())
                    .map(identities::number)
                    .toList());
        }
        return steps;
    }

    private boolean hadEarlierCalls(Instance instance) {
        return all.stream()
                .filter(step -> step.instance.equals(instance))
                .limit(1)
                .anyMatch(first -> first.earlierSteps > 1);
    }

    private List<Integer> inputs() {
        return all.stream().map(Step::input).toList();
    }

    private Steps from(int start) {
        return new Steps(all.subList(start, all.size()));
    }
}
