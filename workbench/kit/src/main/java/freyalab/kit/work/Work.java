package freyalab.kit.work;

import freyalab.kit.lab.Lab;
import java.nio.file.Files;
import java.nio.file.Path;

/** A {@code work/} folder: a plain source root, with one file for each lab that was started. */
public record Work(Path folder) {
    /** In the course folder that {@code ./lab} or Maven names, or else in the one around the current directory. */
    public static Work current() {
        String named = System.getProperty("freya.root");
        Path root = named == null ? courseAround(Path.of("").toAbsolutePath()) : Path.of(named);
        return new Work(root.resolve("work").toAbsolutePath());
    }

    /** Whether it is a checkout, or a folder that {@code init} made. */
    public static boolean hasCourse(Path folder) {
        return Files.exists(folder.resolve("lab.cmd")) && Files.exists(folder.resolve("chapters"));
    }

    /** The nearest folder that has the course or was used for one. If there is none, a new one begins here. */
    private static Path courseAround(Path here) {
        for (Path folder = here; folder != null; folder = folder.getParent()) {
            if (hasCourse(folder) || Files.exists(folder.resolve("work/.progress"))) {
                return folder;
            }
        }
        return here;
    }

    /** Such as {@code work/ch08/thoughtfilter/MyThoughtFilter.java}. */
    public Path file(Lab<?> lab) {
        return folder.resolve(lab.learnerClassName().replace('.', '/') + ".java");
    }

    public boolean started(Lab<?> lab) {
        return Files.exists(file(lab));
    }

    /** @throws RejectedException if the lab's file, or a helper that it uses, cannot be read */
    public Answer answer(Lab<?> lab) {
        return Answer.read(file(lab));
    }
}
