package freyalab.cli.teach;

import freyalab.kit.lab.Lab;
import freyalab.kit.work.LearnerSource;
import freyalab.kit.work.RejectedException;
import freyalab.kit.work.Work;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What one student handed in: a {@code work/} folder, a folder around one, or single files from an upload form. */
record Submission(String name, Path folder) {
    private static final int MAX_DEPTH = 6;

    /** Each is named after its folder, or by its whole path where that would be ambiguous. */
    static List<Submission> in(List<Path> folders) {
        List<String> names = folders.stream().map(Submission::shortName).toList();
        boolean distinct = names.stream().distinct().count() == names.size();
        return folders.stream()
                .map(folder -> new Submission(distinct ? shortName(folder) : folder.toString(), folder))
                .toList();
    }

    private static String shortName(Path folder) {
        Path path = folder.toAbsolutePath().normalize();
        Path owner = path.endsWith("work") ? path.getParent() : path;
        return String.valueOf(owner == null || owner.getFileName() == null ? path : owner.getFileName());
    }

    /**
     * Empty if the lab was not handed in.
     *
     * @throws RejectedException if it was, but cannot be read
     */
    Optional<String> source(Lab<?> lab) {
        if (!Files.isDirectory(folder)) {
            throw new RejectedException(folder + " is not a folder");
        }
        try {
            Path root = folder.toRealPath();
            Optional<Path> file = find(root, lab);
            if (file.isPresent() && !file.get().toRealPath().startsWith(root)) {
                throw new RejectedException(file.get().getFileName() + " is a link to a file outside the submission");
            }
            return file.map(LearnerSource::read);
        } catch (IOException | UncheckedIOException e) {
            throw new RejectedException("cannot read " + e.getMessage());
        }
    }

    private static Optional<Path> find(Path root, Lab<?> lab) throws IOException {
        Optional<Path> inItsPlace = Stream.of(root, root.resolve("work"))
                .map(work -> new Work(work).file(lab))
                .filter(Files::exists)
                .findFirst();
        if (inItsPlace.isPresent()) {
            return inItsPlace;
        }
        String name = String.valueOf(new Work(root).file(lab).getFileName());
        try (var files = Files.walk(root, MAX_DEPTH)) {
            List<Path> found = files.filter(file -> name.equalsIgnoreCase(String.valueOf(file.getFileName())))
                    .toList();
            if (found.size() > 1) {
                throw new RejectedException("there are " + found.size() + " files named " + name + "; hand in one");
            }
            return found.stream().findFirst();
        }
    }
}
