package freyalab.cli.chaos;

import freyalab.kit.time.VirtualClock;
import freyalab.support.Cancellation;
import java.time.Duration;
import java.util.List;

/** What all the stand-ins of one run share. Make it on the run's thread. */
final class Stage {
    final VirtualClock clock = new VirtualClock();
    final Background background = new Background();
    final Journal journal;
    private Scene scene;

    Stage(Journal journal) {
        this.journal = journal;
        this.scene = new Scene(List.of(), background, journal);
    }

    Scene begin(List<Twist> twists) {
        background.settle();
        scene = new Scene(twists, background, journal);
        return scene;
    }

    Scene scene() {
        return scene;
    }

    void pause(Duration duration, Cancellation cancellation) {
        scene.reach(Moment.Point.PAUSE, cancellation);
        clock.sleep(duration, cancellation);
    }
}
