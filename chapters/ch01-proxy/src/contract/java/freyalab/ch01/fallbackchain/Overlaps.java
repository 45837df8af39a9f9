package freyalab.ch01.fallbackchain;

import freyalab.config.Model;
import freyalab.kit.race.Racer;
import freyalab.provider.ErrorKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Calls of several sessions that are in one chain at the same time. */
final class Overlaps {
    private static final int SESSIONS = 3;

    private Overlaps() {}

    /** Each of three calls must reach the model while the ones before it still wait for its answer. */
    static void noneWaits(ChainScenario scenario, List<Model> models) {
        var racers = new ArrayList<Racer>();
        var calls = new ArrayList<Call>();
        boolean through = true;
        while (through && racers.size() < SESSIONS) {
            Call call = scenario.newCall(models);
            Racer racer = Racer.pausing(pause -> call.run(scenario.chain, model -> pause.run()));
            calls.add(call);
            racers.add(racer);
            through = racer.getsThrough();
        }
        Racer.finishAll(racers.toArray(Racer[]::new));
        if (!through) {
            scenario.refuse("while a model was slow to answer one call, another call waited for it");
        }
        calls.forEach(call -> call.wrongOutcome().ifPresent(scenario::refuse));
    }

    /**
     * Each session has models of its own, so what is due does not depend on who ends first. Its first model fails,
     * and it pauses in the second, which behaves as given. The last session does not pause.
     */
    static void eachKeepsItsOwn(ChainScenario scenario, List<Behaviour> behaviours) {
        var racers = new ArrayList<Racer>();
        var checks = new ArrayList<Runnable>();
        var all = new ArrayList<Model>();
        for (Behaviour behaviour : behaviours) {
            boolean last = racers.size() == behaviours.size() - 1;
            Model first = ChainScenario.model("first", "m" + racers.size());
            Model second = ChainScenario.model("second", "m" + racers.size());
            Model third = ChainScenario.model("third", "m" + racers.size());
            List<Model> models = List.of(first, second, third);
            Call call = scenario.breaks(first, ErrorKind.TIMEOUT)
                    .makes(second, behaviour)
                    .breaks(third, ErrorKind.QUOTA)
                    .newCall(models);
            racers.add(Racer.pausing(pause -> call.run(scenario.chain, model -> {
                if (!last && model.equals(second)) {
                    pause.run();
                }
            })));
            checks.add(() -> scenario.ended(call, call.dueAttempts(models)));
            all.addAll(models);
        }
        Racer.finishAll(racers.toArray(Racer[]::new));
        scenario.note("these sessions call at the same time");
        checks.forEach(Runnable::run);
        all.forEach(model -> scenario.breaks(model, ErrorKind.BAD_REQUEST));
        scenario.uses(all).asksAsDue();
    }

    /**
     * A slow call waits for a model while a quick call asks the same model and ends. Returns false if the chain made the
     * quick call wait, which is another rule's matter.
     */
    private static boolean overtakes(ChainScenario scenario, Model model, Behaviour slowly, Behaviour quickly) {
        List<Model> models = List.of(model);
        Call slow = scenario.makes(model, slowly).newCall(models);
        Call quick = scenario.makes(model, quickly).newCall(models);
        Racer waiting = Racer.pausing(pause -> slow.run(scenario.chain, asked -> pause.run()));
        boolean isWaiting = waiting.getsThrough();
        Racer passing = Racer.running(() -> quick.run(scenario.chain, asked -> {}));
        boolean overtook = isWaiting && passing.getsThrough();
        Racer.finishAll(waiting, passing);
        if (overtook) {
            scenario.note("two calls overlap, and the one that began first ends last");
            scenario.ended(quick, models).ended(slow, models);
        }
        return overtook;
    }

    /** Whatever a model's state was when a call began, the answer or failure that comes last decides. */
    static void latestCounts(Supplier<ChainScenario> scenarios, Model model, Model spare, List<ErrorKind> kinds) {
        List<Behaviour> outcomes = Stream.concat(
                        Stream.of(Behaviour.ANSWERS), kinds.stream().map(Behaviour::fails))
                .toList();
        for (Behaviour before : outcomes.subList(0, 2)) {
            for (Behaviour slowly : outcomes) {
                for (Behaviour quickly : outcomes) {
                    ChainScenario scenario = scenarios.get().uses(List.of(model));
                    if (!overtakes(scenario.makes(model, before).asks(model), model, slowly, quickly)) {
                        return;
                    }
                    scenario.showsTheStateOf(model, spare);
                }
            }
        }
    }
}
