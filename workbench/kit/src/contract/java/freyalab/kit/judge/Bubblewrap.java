package freyalab.kit.judge;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.text.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Confines a JVM with Linux namespaces, through the program {@code bwrap}. The JVM sees the JDK, the system's
 * libraries, the course, and a small scratch folder in memory. It has its own loopback, and no other network or
 * process.
 *
 * <p>It gets no {@code /proc}, because {@code /proc/self/mem} would let code change the JVM that tests it.
 */
public final class Bubblewrap implements Sandbox {
    private static final int SCRATCH_BYTES = 256 << 20;
    /** Without the hosts file, the name {@code localhost} is unknown. */
    private static final List<String> SYSTEM_FILES =
            List.of("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/etc/hosts");

    private final Path program;
    private final List<Path> jdk;

    private Bubblewrap(Path program, List<Path> jdk) {
        this.program = program;
        this.jdk = jdk;
    }

    /** @throws UsageException with the cause, if this machine cannot start a JVM in it */
    public static Bubblewrap find() {
        Path program = onPath().orElseThrow(() -> new UsageException(tr("there is no bwrap on PATH")));
        try {
            var sandbox = new Bubblewrap(program, jdkFiles());
            try (var jvm = new JvmProcess(sandbox, List.of("-version"))) {
                String output = new String(jvm.process().getInputStream().readAllBytes(), UTF_8);
                if (jvm.exitCode() != 0) {
                    throw new UsageException(tr("%s cannot start Java here: %s", program, output.strip()));
                }
            }
            return sandbox;
        } catch (IOException e) {
            throw new UsageException(tr("%s cannot start Java here: %s", program, e));
        }
    }

    @Override
    public List<String> launcher(List<Path> readable, Path scratch) {
        var words = new ArrayList<>(List.of(program.toString(), "--unshare-all", "--cap-drop", "ALL"));
        words.addAll(List.of("--die-with-parent", "--new-session"));
        Stream.of(SYSTEM_FILES, jdk, readable)
                .flatMap(List::stream)
                .map(String::valueOf)
                .forEach(path -> words.addAll(List.of("--ro-bind-try", path, path)));
        for (String device : List.of("/dev/null", "/dev/random", "/dev/urandom")) {
            words.addAll(List.of("--dev-bind", device, device));
        }
        // Java's launcher finds its libraries through this link.
        words.addAll(List.of("--symlink", JvmProcess.JAVA.toString(), "/proc/self/exe"));
        words.addAll(List.of("--size", String.valueOf(SCRATCH_BYTES), "--tmpfs", scratch.toString()));
        words.addAll(List.of("--chdir", scratch.toString(), "--remount-ro", "/", "--"));
        return words;
    }

    /** A relative folder on PATH is passed over, because it could be a student's. */
    private static Optional<Path> onPath() {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(folder -> new File(folder, "bwrap"))
                .filter(file -> file.isAbsolute() && file.isFile() && file.canExecute())
                .map(File::toPath)
                .findFirst();
    }

    /** Linux distributions keep the JDK's settings in {@code /etc}, and link to them. */
    private static List<Path> jdkFiles() throws IOException {
        Path home = Path.of(System.getProperty("java.home"));
        var files = new ArrayList<>(List.of(home));
        try (var links = Files.find(home, Integer.MAX_VALUE, (path, attributes) -> attributes.isSymbolicLink())) {
            for (Path link : links.filter(Files::exists).toList()) {
                Path target = link.toRealPath();
                if (!target.startsWith(home) && SYSTEM_FILES.stream().noneMatch(target::startsWith)) {
                    files.add(target);
                }
            }
        }
        return files;
    }
}
