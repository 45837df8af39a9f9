package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Style;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.LabText;
import freyalab.kit.text.Text;
import freyalab.kit.work.Progress;
import freyalab.kit.work.Progress.Status;
import freyalab.kit.work.Work;
import freyalab.support.Json;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "Show the course, your progress and the next step.")
final class ListCommand implements Runnable {
    @Option(names = "--json", description = "Print the labs as data.")
    boolean json;

    private final Learner learner = new Learner(Work.current());
    private final Progress progress = learner.progress;
    private final List<Lab<?>> labs = learner.course;

    @Override
    public void run() {
        if (json) {
            System.out.println(Json.MAPPER.writeValueAsString(labs.stream()
                    .map(lab -> LabEntry.of(lab, progress.status(lab)))
                    .toList()));
            return;
        }
        List<Status> statuses = labs.stream().map(progress::status).toList();
        printLabs(statuses);
        List<String> others = Course.labs().stream()
                .filter(lab -> !labs.contains(lab) && learner.work.started(lab))
                .map(Lab::name)
                .toList();
        if (!others.isEmpty()) {
            System.out.println(tr("Started, but not on your teacher's list: %s", String.join(", ", others)));
        }
        int passed = Collections.frequency(statuses, Status.PASSED);
        System.out.println(tr("%d of %d labs passed. All commands: ./lab --help", passed, labs.size()));
        System.out.println(tr("Next: %s", learner.nextStep(statuses)));
    }

    private void printLabs(List<Status> statuses) {
        int width = Text.width(word(statuses.contains(Status.NEEDS_CHECK) ? Status.NEEDS_CHECK : Status.STARTED));
        var map = new StringBuilder();
        for (int i = 0; i < labs.size(); i++) {
            Lab<?> lab = labs.get(i);
            if (i == 0 || !lab.chapter().equals(labs.get(i - 1).chapter())) {
                map.append(Style.BOLD.of(lab.chapter()) + "  " + Style.DIM.of(LabText.lesson(lab)) + "\n");
            }
            Status status = statuses.get(i);
            map.append("  " + style(status).of(Text.pad(word(status), width)) + "  " + Text.pad(lab.name(), 20)
                    + tr("%2d min", lab.minutes()) + "  " + LabText.of(lab).title() + "\n");
        }
        System.out.println(map);
    }

    private static String word(Status status) {
        return switch (status) {
            case NOT_STARTED -> "·";
            case STARTED -> tr("started");
            case NEEDS_CHECK -> tr("needs check");
            case PASSED -> tr("passed");
        };
    }

    private static Style style(Status status) {
        return switch (status) {
            case NOT_STARTED -> Style.DIM;
            case STARTED, NEEDS_CHECK -> Style.YELLOW;
            case PASSED -> Style.GREEN;
        };
    }
}
