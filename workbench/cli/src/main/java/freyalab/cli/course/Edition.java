package freyalab.cli.course;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The running version of the course, as a teacher's choices shape it.
 *
 * @param leftOut the paths of the files that it does not have
 */
record Edition(CourseJar source, Handout handout, Set<String> leftOut) {
    static Edition of(CourseJar running, Handout handout) {
        return new Edition(running, handout, handout.solutions() ? Set.of() : Solutions.paths());
    }

    /** A jar that stores the choices, even if they are the whole course. */
    byte[] handoutJar() throws IOException {
        return source.copy(handout, leftOut);
    }

    /** The jar of a course folder. It is a plain copy unless the choices differ from the running jar's. */
    byte[] folderJar() throws IOException {
        return handout.equals(Handout.ofThisJar()) ? Files.readAllBytes(source.file()) : handoutJar();
    }

    /** The other files of a course folder, by path. */
    Map<String, byte[]> folderFiles() throws IOException {
        Map<String, String> texts = source.texts();
        texts.keySet().removeAll(leftOut);
        var files = new TreeMap<String, byte[]>();
        texts.forEach((path, text) -> {
            String shown = Page.isPage(path)
                    ? new Page(path, text).withoutQuotesOf(leftOut).renderAmong(texts.keySet())
                    : text;
            files.put(path, shown.getBytes(UTF_8));
        });
        return files;
    }
}
