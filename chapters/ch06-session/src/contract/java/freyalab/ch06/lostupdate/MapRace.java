package freyalab.ch06.lostupdate;

import freyalab.ch06.maps.MapCalls;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Racer;
import freyalab.session.MemoryStorage;
import freyalab.session.WriteLocks;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Stops one change inside the version's own code, while other changes to its session come and go. */
final class MapRace {
    private final WriteLocks locks;
    private final MapCalls maps;
    private final String id;
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger done = new AtomicInteger();
    private final AtomicBoolean overlapped = new AtomicBoolean();

    MapRace(Version<Locks> version, String id, MapCalls maps) {
        this.id = id;
        this.maps = maps;
        locks = version.as(WriteLocks.class).create(new MemoryStorage());
        maps.watch(locks);
    }

    void run(boolean behindAnother) {
        try (var story = new Story()) {
            List<Racer> racers = new ArrayList<>();
            if (behindAnother) {
                story.add("A is changing " + id);
                racers.add(story.start(this::change));
            }
            story.add("B arrives at " + id + ", and is " + maps.stop());
            Racer stopped = story.start(pause -> {
                maps.stopThisThread(pause);
                change(() -> {});
            });
            if (behindAnother) {
                story.add("A ends");
                racers.get(0).goOn();
            }
            story.add("C arrives, and is slow; B goes on; D arrives");
            racers.addAll(List.of(stopped, story.start(this::change)));
            stopped.goOn();
            racers.add(Racer.running(() -> change(() -> {})));

            story.finishAll(racers);
            maps.unsafeUse().ifPresent(problem -> story.require(false, problem));
            story.require(!overlapped.get(), "two changes ran at once");
            story.require(done.get() == racers.size(), done + " of " + racers.size() + " changes ran");
        }
    }

    private void change(Runnable meanwhile) {
        locks.change(new String(id.toCharArray()), () -> {
            if (running.incrementAndGet() > 1) {
                overlapped.set(true);
            }
            meanwhile.run();
            running.decrementAndGet();
            done.incrementAndGet();
        });
    }
}
