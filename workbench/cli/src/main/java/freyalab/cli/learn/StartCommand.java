package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.lab.CourseFiles;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.LabText;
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
        System.err.println(lab.id() + ": " + LabText.of(lab).title() + "\n\n" + task(lab) + "\n");
        List<String> reading = sourcesNamedBy(lab);
        if (!reading.isEmpty()) {
            System.err.println(tr("The types that your file uses:") + "\n  " + String.join("\n  ", reading) + "\n");
        }
        System.err.println(fresh ? tr("Your file:") : tr("You had started it, so your file is as you left it:"));
        System.out.println(learner.work.file(lab));
        System.err.println("\n" + tr("Next: ./lab watch, which checks the file each time you save it"));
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
        LabText text = LabText.of(lab);
        return text.task() + "\n\n" + tr("About %d minutes. Know first: %s", lab.minutes(), text.knowFirst()) + "\n"
                + tr("Lesson: %s", LabText.lesson(lab));
    }
}
