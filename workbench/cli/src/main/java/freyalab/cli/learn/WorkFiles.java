package freyalab.cli.learn;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.cli.LabJar;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.LearnerSource;
import freyalab.kit.work.Work;
import freyalab.support.AtomicFile;
import freyalab.support.WriteException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Every write to a learner's folder. None of them can replace a file. */
record WorkFiles(Work work) {
    /** Returns false if the lab's file was there already. */
    boolean start(Lab<?> lab) {
        createIfAbsent(
                work.folder().resolve("pom.xml"),
                LabJar.template("work-pom.xml").replace("@JAR@", jarInPom()));
        createIfAbsent(work.folder().resolve(".gitignore"), "target/\n");
        return createIfAbsent(work.file(lab), LearnerSource.starter(lab));
    }

    /** Moves the lab's file to a new backup, which it returns, and starts again. If that fails, it moves it back. */
    Path reset(Lab<?> lab) throws IOException {
        Path backup = moveToBackups(lab);
        try {
            start(lab);
            return backup;
        } catch (WriteException e) {
            Files.move(backup, work.file(lab));
            throw e;
        }
    }

    private Path moveToBackups(Lab<?> lab) throws IOException {
        Path backups = Files.createDirectories(work.folder().resolve("backups"));
        for (int number = 1; ; number++) {
            try {
                // The name does not end in .java, because an IDE would then find the class twice.
                return Files.move(work.file(lab), backups.resolve(lab.name() + "-" + number + ".java.txt"));
            } catch (FileAlreadyExistsException taken) {
                // An earlier backup has this number.
            }
        }
    }

    /** Relative where it can be, so that the folder may be committed and moved. */
    private String jarInPom() {
        Path jar = LabJar.path();
        String path = jar.startsWith(work.folder().getParent())
                ? "${project.basedir}/" + work.folder().relativize(jar)
                : jar.toString();
        return path.replace('\\', '/').replace("&", "&amp;").replace("<", "&lt;");
    }

    private static boolean createIfAbsent(Path file, String text) {
        return AtomicFile.create(file, text.getBytes(UTF_8));
    }
}
