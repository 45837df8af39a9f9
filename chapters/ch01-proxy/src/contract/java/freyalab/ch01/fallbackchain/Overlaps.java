package freyalab.ch01.fallbackchain;

import freyalab.config.Model;
import freyalab.kit.race.Racer;
import freyalab.provider.ErrorKind;
import java.util.ArrayList;
import java.util.List;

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
}
