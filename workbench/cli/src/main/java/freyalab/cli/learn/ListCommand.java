package freyalab.cli.learn;

import freyalab.cli.Style;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import freyalab.kit.work.Progress;
import freyalab.kit.work.Progress.Status;
import freyalab.kit.work.Work;
import freyalab.support.Json;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "Show the course, your progress and the next step.")
final class ListCommand implements Runnable {
    @Option(names = "--json", description = "Print the labs as data.")
    boolean json;

    private final List<Lab<?>> labs = Course.labs();
    private final Learner learner = new Learner(Work.current());
    private final Progress progress = learner.progress;

    record Entry(String id, String title, String status, boolean replaceable, boolean examined) {}

    @Override
    public void run() {
        if (json) {
            System.out.println(Json.MAPPER.writeValueAsString(labs.stream()
                    .map(lab -> new Entry(
                            lab.id(),
                            lab.title(),
                            progress.status(lab).id(),
                            lab.slot().isPresent(),
                            lab.caughtBy().isPresent()))
                    .toList()));
            return;
        }
        var map = new StringBuilder();
        String chapter = "";
        for (Lab<?> lab : labs) {
            if (!lab.chapter().equals(chapter)) {
                chapter = lab.chapter();
                map.append(Style.BOLD.of(chapter) + "  " + Style.DIM.of(Course.lesson(lab)) + "\n");
            }
            map.append(line(lab));
        }
        long passed = labs.stream()
                .filter(lab -> progress.status(lab) == Status.PASSED)
                .count();
        System.out.println(map + "\n" + passed + " of " + labs.size() + " labs passed. All commands: ./lab --help");
        System.out.println("Next: " + learner.nextStep());
    }

    private String line(Lab<?> lab) {
        String mark =
                switch (progress.status(lab)) {
                    case NOT_STARTED -> Style.DIM.of("·      ");
                    case STARTED -> Style.YELLOW.of("started");
                    case PASSED -> Style.GREEN.of("passed ");
                };
        return Text.format("  %s  %-19s %2d min  %s\n", mark, lab.name(), lab.minutes(), lab.title());
    }
}
