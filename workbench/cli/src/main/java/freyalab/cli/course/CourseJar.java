package freyalab.cli.course;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.cli.LabJar;
import freyalab.kit.text.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * A lab.jar of any version.
 *
 * @param handout empty for a jar as the build made it
 */
record CourseJar(Path file, String version, Optional<Handout> handout) {
    private static final String POM = "META-INF/maven/freyalab/freya-cli/pom.properties";
    private static final Pattern FOLDER_FILE = Pattern.compile("(?:course/|templates/(?=README|gradescope/))(.*[^/])");

    /** Fixed, so that the same choices give the same bytes. */
    private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    static CourseJar running() throws IOException {
        FolderNames.requireUsable(LabJar.path());
        return require(LabJar.path());
    }

    static CourseJar require(Path file) throws IOException {
        if (!Files.exists(file)) {
            throw new UsageException(tr("no such file: %s", file));
        }
        return at(file).orElseThrow(
                        () -> new UsageException(tr("%s is not a jar of Freya Lab, or it was not copied whole", file)));
    }

    /** Empty if there is no such file, or if it is something else. */
    static Optional<CourseJar> at(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (var zip = new ZipFile(file.toFile())) {
            ZipEntry entry = zip.getEntry(POM);
            if (entry == null) {
                return Optional.empty();
            }
            var pom = new Properties();
            pom.load(zip.getInputStream(entry));
            String version = pom.getProperty("version").replace("-SNAPSHOT", "");
            ZipEntry choices = zip.getEntry(Handout.ENTRY);
            Handout handout = choices == null ? null : Handout.read(zip.getInputStream(choices));
            return Optional.of(new CourseJar(file, version, Optional.ofNullable(handout)));
        } catch (ZipException notAZip) {
            return Optional.empty();
        }
    }

    /** The text of each file that it has for a course folder, by its path there. */
    Map<String, String> texts() throws IOException {
        var texts = new TreeMap<String, String>();
        texts.put(".gitignore", ".cache/\n");
        texts.put(".gitattributes", "* text=auto eol=lf\n*.cmd text eol=crlf\n*.jar binary\n");
        try (var zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                Matcher name = FOLDER_FILE.matcher(entry.getName());
                if (name.matches()) {
                    texts.put(
                            name.group(1), new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
                }
            }
        }
        return texts;
    }

    /** The bytes of a copy that stores the choices, and has neither the files left out nor a quotation from one. */
    byte[] copy(Handout handout, Set<String> leftOut) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipFile(file.toFile());
                var out = new ZipOutputStream(bytes)) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                Matcher name = FOLDER_FILE.matcher(entry.getName());
                String path = name.matches() ? name.group(1) : "";
                if (leftOut.contains(path) || entry.getName().equals(Handout.ENTRY)) {
                    continue;
                }
                byte[] content = zip.getInputStream(entry).readAllBytes();
                if (Page.isPage(path)) {
                    content = new Page(path, new String(content, UTF_8))
                            .withoutQuotesOf(leftOut)
                            .text()
                            .getBytes(UTF_8);
                }
                add(out, entry.getName(), content);
            }
            add(out, Handout.ENTRY, handout.toProperties().getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static void add(ZipOutputStream out, String name, byte[] content) throws IOException {
        var entry = new ZipEntry(name);
        entry.setTimeLocal(ENTRY_TIME);
        out.putNextEntry(entry);
        out.write(content);
    }
}
