package freyalab.ch01.fallbackchain;

import freyalab.config.Model;
import freyalab.kit.race.Racer;
import freyalab.provider.ErrorKind;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Calls of several sessions that are in one chain at the same time. */
final class Overlaps {
    private static final int SESSIONS = 3;

    private Overlaps() {}

    /** Each of three calls must reach the model while the ones before it wait for its answer. The last must end. */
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
        through = through && racers.get(SESSIONS - 1).ends();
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
     * A slow call waits for a model while a quick call asks the same model and ends. Returns false if the chain made
     * the quick call wait, which is another rule's matter.
     */
    private static boolean overtakes(ChainScenario scenario, Model model, Behaviour slowly, Behaviour quickly) {
        List<Model> models = List.of(model);
        Call slow = scenario.makes(model, slowly).newCall(models);
        Call quick = scenario.makes(model, quickly).newCall(models);
        var passing = new ArrayList<Racer>();
        var through = new AtomicBoolean();
        slow.run(scenario.chain, asked -> {
            if (passing.isEmpty()) {
                passing.add(Racer.running(() -> quick.run(scenario.chain, same -> {})));
                through.set(passing.get(0).getsThrough());
            }
        });
        Racer.finishAll(passing.toArray(Racer[]::new));
        if (through.get()) {
            scenario.note("two calls overlap, and the one that began first ends last");
            scenario.ended(quick, models).ended(slow, models);
        }
        return through.get();
    }

    /** Whatever a model's state was when a call began, the answer or failure that comes last decides. */
    static void latestCounts(
            Supplier<ChainScenario> scenarios, Model model, Model spare, ErrorKind temporary, ErrorKind noAccess) {
        List<Behaviour> outcomes = List.of(
                Behaviour.ANSWERS,
                Behaviour.fails(temporary),
                Behaviour.fails(noAccess),
                Behaviour.fails(ErrorKind.BAD_REQUEST));
        for (Behaviour before : outcomes.subList(0, 2)) {
            for (Behaviour slowly : outcomes) {
                // Each pair costs a thread, so only those run in which the quick call sets another state.
                for (Behaviour quickly : outcomes.subList(0, 3)) {
                    if (quickly.equals(slowly)) {
                        continue;
                    }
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
