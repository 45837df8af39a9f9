package freyalab.cli.course;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.text.Digest;
import freyalab.kit.text.TextFiles;
import freyalab.kit.text.UsageException;
import freyalab.kit.work.Work;
import freyalab.support.Json;
import java.io.IOException;
import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

/**
 * What {@code init} put into a course folder. An upgrade needs it to tell the course's files from the user's, and
 * edited files from the others.
 *
 * @param version of this format
 * @param course the version of the course
 * @param files the hash of each file but the jar, by path
 */
record Manifest(int version, String course, Handout handout, Map<String, String> files) {
    static final String FILE = ".course.json";
    static final String JAR = "lab.jar";

    /** No text file of the course comes near this. */
    static final int MAX_FILE_BYTES = 8 * 1024 * 1024;

    private static final int VERSION = 1;

    /** A path that stays inside the folder, and out of work/. */
    private static final Pattern COURSE_PATH = Pattern.compile("(?!(?i:work)/|/)(?!.*\\.\\.)[\\w./-]+");

    static Manifest of(String course, Handout handout, Map<String, byte[]> contents) {
        var files = new TreeMap<String, String>();
        contents.forEach((path, bytes) -> files.put(path, hash(bytes)));
        return new Manifest(VERSION, course, handout, files);
    }

    /** Empty if this is no course folder. Version 0.1.0 wrote no manifest, but its jar has each file as written. */
    static Optional<Manifest> in(Path folder) throws IOException {
        if (Files.isRegularFile(folder.resolve(FILE))) {
            return Optional.of(read(folder.resolve(FILE)));
        }
        boolean isCheckout = Files.exists(folder.resolve("workbench/cli"));
        Optional<CourseJar> jar =
                Work.hasCourse(folder) && !isCheckout ? CourseJar.at(folder.resolve(JAR)) : Optional.empty();
        if (jar.isEmpty()) {
            return Optional.empty();
        }
        var contents = new TreeMap<String, byte[]>();
        jar.get().texts().forEach((path, text) -> contents.put(path, text.getBytes(UTF_8)));
        return Optional.of(of(jar.get().version(), jar.get().handout().orElse(Handout.WHOLE_COURSE), contents));
    }

    /** The same for a file whose line endings or byte order mark Git or an editor has changed. */
    static String hash(byte[] bytes) {
        return TextFiles.decode(bytes)
                .map(text -> Digest.of(text.replace("\r\n", "\n")))
                .orElseGet(() -> Digest.of(bytes));
    }

    byte[] toJson() {
        return (Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n").getBytes(UTF_8);
    }

    void requireNotNewerThan(CourseJar jar) {
        if (Version.parse(course).compareTo(Version.parse(jar.version())) > 0) {
            throw new UsageException(tr(
                    "the folder has version %s, and %s has the older version %s, so nothing was written."
                            + " To go back, make a new folder with that jar, and copy work/ into it",
                    course, jar.file(), jar.version()));
        }
    }

    private static Manifest read(Path file) {
        try {
            String text = TextFiles.read(file, MAX_FILE_BYTES);
            if (Json.MAPPER.readTree(text).path("version").asInt(0) > VERSION) {
                throw new UsageException(tr("%s was written by a newer version of the course; use that jar", file));
            }
            Manifest manifest = Json.MAPPER
                    .readerFor(Manifest.class)
                    .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                    .readValue(text);
            if (manifest != null && manifest.isWellFormed()) {
                return manifest;
            }
        } catch (JacksonException e) {
            // Reported below, like any other damage.
        }
        throw new UsageException(tr("%s is damaged; delete it and try again. No file of yours will be lost", file));
    }

    private boolean isWellFormed() {
        return course.matches("\\d+(\\.\\d+)*(-\\w[\\w.]*)?")
                && files.keySet().stream().allMatch(COURSE_PATH.asMatchPredicate());
    }
}
