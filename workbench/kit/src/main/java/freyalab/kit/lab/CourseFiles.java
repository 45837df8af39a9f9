package freyalab.kit.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.TreeSet;
import java.util.zip.ZipEntry;

/** The lessons and sources that the build packs beside the classes, under their paths in the checkout. */
public final class CourseFiles {
    private static final String ROOT = "course/";
    private static final ClassLoader LOADER = CourseFiles.class.getClassLoader();
    private static final List<String> PATHS = scan();

    private CourseFiles() {}

    /** Sorted, such as {@code chapters/ch08-streaming/README.md}. */
    public static List<String> paths() {
        return PATHS;
    }

    public static String read(String path) {
        try (var in = requireNonNull(LOADER.getResourceAsStream(ROOT + path), path)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The path of a file in the source folder of a class. */
    public static String beside(Class<?> type, String fileName) {
        return find(type, fileName)
                .orElseThrow(() -> new NoSuchElementException("no " + fileName + " beside " + type.getName()));
    }

    /** The path of the file that declares a class. Empty if the jar was handed out without it. */
    public static Optional<String> sourceOf(Class<?> type) {
        return find(type, type.getNestHost().getSimpleName() + ".java");
    }

    static Optional<String> find(Class<?> type, String fileName) {
        String ending = "/java/" + type.getPackageName().replace('.', '/') + "/" + fileName;
        return PATHS.stream().filter(path -> path.endsWith(ending)).findFirst();
    }

    private static List<String> scan() {
        var paths = new TreeSet<String>();
        try {
            for (URL root : Collections.list(LOADER.getResources(ROOT))) {
                paths.addAll(root.openConnection() instanceof JarURLConnection jar ? inJar(jar) : inFolder(root));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return List.copyOf(paths);
    }

    private static List<String> inJar(JarURLConnection jar) throws IOException {
        return jar.getJarFile().stream()
                .map(ZipEntry::getName)
                .filter(name -> name.startsWith(ROOT) && !name.endsWith("/"))
                .map(name -> name.substring(ROOT.length()))
                .toList();
    }

    private static List<String> inFolder(URL root) throws IOException {
        Path folder = Path.of(URI.create(root.toString()));
        try (var files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString().replace(File.separatorChar, '/'))
                    .toList();
        }
    }
}
