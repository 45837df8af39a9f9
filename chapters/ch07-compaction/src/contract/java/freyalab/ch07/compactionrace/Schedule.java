package freyalab.ch07.compactionrace;

import freyalab.kit.contract.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Events for a {@link Scenario} on two sessions. */
record Schedule(List<Consumer<Scenario>> events) {
    static Schedule generate(Choices choices, List<String> ids) {
        return new Schedule(choices.list(6, 13, () -> {
            String id = ids.get(choices.oneIn(4) ? 1 : 0);
            return switch (choices.between(0, 6)) {
                case 0, 1, 2 -> start(id, choices.oneIn(6));
                case 3, 4 -> finish(id, choices.oneOf(List.of(Ending.values())));
                default -> append(id);
            };
        }));
    }

    /** The orders that the usual faults of a lock need. A few generated schedules could miss them. */
    static List<Schedule> known(String a, String b) {
        Consumer<Scenario> startA = start(a, false);
        Consumer<Scenario> startB = start(b, false);
        Consumer<Scenario> finishA = finish(a, Ending.SUMMARISES);
        var schedules = new ArrayList<Schedule>();
        // A newcomer after a handover, and two that wait at once.
        schedules.add(new Schedule(List.of(startA, append(a), startA, finishA, startA, startA, finishA)));
        // The first to wait belongs to the other session.
        schedules.add(new Schedule(List.of(startA, startB, startB, startA, finishA)));
        // One that gives up, and a handover from a pass that fails.
        schedules.add(new Schedule(List.of(startA, start(a, true), startA, append(a), finish(a, Ending.THROWS))));
        // One that gives up in the middle of its wait.
        schedules.add(new Schedule(List.of(startA, startA, scenario -> scenario.cancelWaiting(a), startA, finishA)));
        // Each ending on a fresh history, and on its own result if it has one. Then a pass with nothing to do.
        for (Ending ending : Ending.values()) {
            var events = new ArrayList<>(List.of(startA, append(a), finish(a, ending), startA));
            if (!ending.fails() && ending != Ending.UNCHANGED) {
                events.addAll(List.of(finish(a, ending), startA));
            }
            events.add(finish(a, Ending.UNCHANGED));
            schedules.add(new Schedule(events));
        }
        return schedules;
    }

    void run(Runner runner) {
        try (var scenario = new Scenario(runner)) {
            events.forEach(event -> event.accept(scenario));
            scenario.finishAll();
        }
    }

    private static Consumer<Scenario> start(String id, boolean cancelled) {
        return scenario -> scenario.start(id, cancelled);
    }

    private static Consumer<Scenario> append(String id) {
        return scenario -> scenario.append(id);
    }

    private static Consumer<Scenario> finish(String id, Ending ending) {
        return scenario -> scenario.finish(id, ending);
    }

    @Override
    public String toString() {
        return "a schedule of " + events.size() + " events";
    }
}
