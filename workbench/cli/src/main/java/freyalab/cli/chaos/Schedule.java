package freyalab.cli.chaos;

import freyalab.kit.text.Text;
import java.util.ArrayList;
import java.util.List;

/** All that decides a run. The agent's random numbers come from the seed too. */
record Schedule(long seed, List<Step> steps) {
    Schedule {
        steps = List.copyOf(steps);
    }

    static Schedule of(long seed) {
        return new Schedule(seed, new ScheduleGenerator(seed).steps());
    }

    int size() {
        return steps.size();
    }

    /** This schedule, with other steps, or none, in place of those from one index up to another. */
    Schedule replacing(int from, int to, List<Step> others) {
        var changed = new ArrayList<>(steps);
        changed.subList(from, to).clear();
        changed.addAll(from, others);
        return new Schedule(seed, changed);
    }

    /** The sub-steps that directly follow the step at that index. */
    List<SubStep> subStepsOf(int index) {
        return steps.stream()
                .skip(index + 1L)
                .takeWhile(SubStep.class::isInstance)
                .map(SubStep.class::cast)
                .toList();
    }

    String description() {
        var lines = new ArrayList<String>();
        for (Step step : steps) {
            lines.add(Text.format(
                    "%4d. %s%s", lines.size() + 1, step instanceof SubStep ? "  " : "", step.description()));
        }
        return String.join("\n", lines);
    }
}
