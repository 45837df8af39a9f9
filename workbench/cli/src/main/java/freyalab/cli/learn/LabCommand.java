package freyalab.cli.learn;

import freyalab.kit.work.Work;
import java.util.concurrent.Callable;
import picocli.CommandLine.Parameters;

/** A command about one lab of the learner's. */
abstract class LabCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "LAB",
            description = "Such as ch08/thought-filter, thought-filter or ch08 (default: the current lab).")
    String name = "";

    final Learner learner = new Learner(Work.current());
}
