package freyalab.cli.course;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.RealPath;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Make a course folder that needs no checkout, Maven or network.")
public final class InitCommand implements Callable<Integer> {
    private static final int MOST_FILES_NAMED = 30;

    @Parameters(paramLabel = "DIR", description = "The folder to make, or a course folder to upgrade.")
    Path folder;

    @Mixin
    HandoutOptions options;

    @Override
    public Integer call() throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new UsageException(tr("%s is a file; name a new or empty folder", folder));
        }
        CourseJar jar = CourseJar.running();
        Path root = RealPath.of(folder);
        FolderNames.requireUsable(root.resolve(Manifest.JAR));
        Optional<Manifest> before = Manifest.in(root);
        before.ifPresent(old -> old.requireNotNewerThan(jar));
        // A teacher's jar brings its own choices. A plain jar keeps the folder's.
        Handout handout = options.applyTo(
                jar.handout().or(() -> before.map(Manifest::handout)).orElse(Handout.WHOLE_COURSE));

        var update = new FolderUpdate(root, before, Edition.of(jar, handout));
        if (!update.backedUp.isEmpty()) {
            // Said at once, as the next step may fail.
            sayFiles(tr("These files were edited. Your versions are now in %s:", update.backUp()), update.backedUp);
            if (update.backedUp.contains("gradescope/run_autograder")) {
                say(tr("Set your LABS and SEED again in gradescope/run_autograder."));
            }
        }
        update.apply();

        if (before.isPresent()) {
            report(update, before.get(), jar.version(), handout);
        } else {
            say(tr("The course is in %s.", folder));
            if (!handout.equals(Handout.WHOLE_COURSE)) {
                say(handout.describe());
            }
            say(tr("Next: go there, and run ./lab watch %s", handout.first().name()));
        }
        return 0;
    }

    private void report(FolderUpdate update, Manifest before, String version, Handout handout) {
        if (update.changesNothing()) {
            say(tr("The course in %s is up to date, at version %s.", folder, version));
        } else {
            say(
                    before.course().equals(version)
                            ? tr("Updated the course in %s. Its version is still %s.", folder, version)
                            : tr(
                                    "Upgraded the course in %s from %s to %s. CHANGELOG.md there says what is new.",
                                    folder, before.course(), version));
            say(tr(
                    "Files changed: %d, added: %d, removed: %d. Your work and progress were not touched.",
                    update.changed.size(), update.added.size(), update.removed.size()));
        }
        List<String> lessons = Stream.concat(update.changed.stream(), update.added.stream())
                .filter(path -> path.matches("chapters/[^/]+/README.*"))
                .map(path -> Path.of(path).getName(1).toString())
                .distinct()
                .toList();
        if (!lessons.isEmpty()) {
            say(tr("New or changed lessons: %s", String.join(", ", lessons)));
        }
        if (!update.kept.isEmpty()) {
            sayFiles(tr("These files were edited, and stay as they are:"), update.kept);
        }
        if (!Stream.of(handout, before.handout()).allMatch(Handout.WHOLE_COURSE::equals)) {
            say(handout.describe());
        }
        if (!handout.chosen().equals(before.handout().chosen())) {
            say(tr("The folder had another list before: %s", before.handout().describeLabs()));
        }
    }

    private static void sayFiles(String heading, List<String> paths) {
        say(heading);
        paths.stream().limit(MOST_FILES_NAMED).forEach(path -> say("  " + path));
        if (paths.size() > MOST_FILES_NAMED) {
            say("  " + tr("and %d more", paths.size() - MOST_FILES_NAMED));
        }
    }

    private static void say(String line) {
        System.out.println(Text.plain(line));
    }
}
