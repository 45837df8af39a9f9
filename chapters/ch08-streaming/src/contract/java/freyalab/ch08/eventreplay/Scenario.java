package freyalab.ch08.eventreplay;

import freyalab.event.Topic;
import freyalab.kit.contract.Choices;
import java.util.List;

/** Two topics, and what their users do on one thread. */
record Scenario(List<Topic<Integer>> topics, List<Step> steps) {
    static final int LISTENERS = 3;

    static Scenario generate(Choices choices) {
        var topics = List.of(topic("prices", choices), topic("init:health", choices));
        return new Scenario(topics, choices.list(6, 30, () -> step(choices)));
    }

    private static Topic<Integer> topic(String name, Choices choices) {
        return new Topic<>(name, Integer.class, choices.between(0, 4));
    }

    private static Step step(Choices choices) {
        return switch (choices.between(0, 8)) {
            case 0 -> new Step.RunAll();
            case 1 -> new Step.RunTask(choices.between(0, 3));
            case 2 -> new Step.Throws(listener(choices));
            case 3, 4 -> new Step.Inside(listener(choices), call(choices));
            default -> call(choices);
        };
    }

    private static Step call(Choices choices) {
        // Most steps use the first topic, so that they affect each other.
        int topic = choices.oneIn(4) ? 1 : 0;
        return switch (choices.between(0, 4)) {
            case 0, 1 -> new Step.Emit(topic, choices.between(1, 3), choices.oneIn(6));
            case 2, 3 -> new Step.On(topic, listener(choices));
            default -> new Step.Off(topic, listener(choices));
        };
    }

    private static int listener(Choices choices) {
        return choices.between(0, LISTENERS - 1);
    }
}
