package freyalab.cli.learn;

import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "start", description = "Copy a lab's naive version to work/, and print its path.")
public final class StartCommand extends LabCommand {
    @Override
    public Integer call() throws IOException {
        Lab<?> lab = learner.toWorkOn(name);
        boolean fresh = new WorkFiles(learner.work).start(lab);
        learner.progress.makeCurrent(lab);
        System.err.println(lab.id() + ": " + lab.title() + "\n\n" + task(lab));
        System.err.println(fresh ? "Your file:" : "You had started it, so your file is as you left it:");
        System.out.println(learner.work.file(lab));
        System.err.println("\nNext: ./lab watch, which checks the file each time you save it");
        return 0;
    }

    static String task(Lab<?> lab) {
        return Text.format(
                "%s\n\nAbout %d minutes. Know first: %s\nLesson: %s\n",
                lab.task(), lab.minutes(), lab.knowFirst(), Course.lesson(lab));
    }
}
