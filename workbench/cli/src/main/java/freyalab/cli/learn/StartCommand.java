package freyalab.cli.learn;

import freyalab.kit.lab.Course;
import freyalab.kit.lab.CourseFiles;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import freyalab.kit.work.LearnerSource;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;

@Command(name = "start", description = "Copy a lab's naive version to work/, and print its path.")
final class StartCommand extends LabCommand {
    private static final Pattern TYPE_NAME = Pattern.compile("freyalab[a-z0-9.]+[A-Z]\\w*");

    @Override
    public Integer call() {
        Lab<?> lab = learner.toWorkOn(name);
        boolean fresh = new WorkFiles(learner.work).start(lab);
        learner.progress.makeCurrent(lab);
        System.err.println(lab.id() + ": " + lab.title() + "\n\n" + task(lab));
        List<String> reading = sourcesNamedBy(lab);
        if (!reading.isEmpty()) {
            System.err.println("The types that your file uses:\n  " + String.join("\n  ", reading) + "\n");
        }
        System.err.println(fresh ? "Your file:" : "You had started it, so your file is as you left it:");
        System.out.println(learner.work.file(lab));
        System.err.println("\nNext: ./lab watch, which checks the file each time you save it");
        return 0;
    }

    /** Their Javadoc is the lab's specification, and without an IDE they are hard to find. */
    private static List<String> sourcesNamedBy(Lab<?> lab) {
        return TYPE_NAME
                .matcher(LearnerSource.starter(lab) + lab.task())
                .results()
                .map(type -> "/java/" + type.group().replace('.', '/') + ".java")
                .distinct()
                .flatMap(ending -> CourseFiles.paths().stream().filter(path -> path.endsWith(ending)))
                .toList();
    }

    static String task(Lab<?> lab) {
        return Text.format(
                "%s\n\nAbout %d minutes. Know first: %s\nLesson: %s\n",
                lab.task(), lab.minutes(), lab.knowFirst(), Course.lesson(lab));
    }
}
