package freyalab.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.support.Api;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The agent's own words to a model. Each is a resource, {@code prompts/NAME.md}, that a user's file can replace. */
@Api
public final class Prompts {
    private static final int MAX_BYTES = 1 << 20;

    private final Map<String, String> byFileName;

    private Prompts(Map<String, String> overrides) {
        byFileName = new ConcurrentHashMap<>(overrides);
    }

    public static Prompts builtIn() {
        return new Prompts(Map.of());
    }

    /**
     * Prefers the files in {@code configDir/prompts}, if there are any. They are read now, so a broken one cannot fail
     * a turn later. An empty {@code system.md} means no system prompt.
     *
     * @throws FreyaException if {@code configDir} does not exist, or a prompt's file is broken or misnamed
     */
    public static Prompts load(Path configDir) {
        if (!Files.isDirectory(configDir)) {
            throw new FreyaException("cannot read prompts from " + configDir + ": there is no such folder");
        }
        Path folder = configDir.resolve("prompts");
        Path system = folder.resolve("system.md");
        MisnamedFiles.refuseOneFolderUp(system);
        if (!Files.isDirectory(folder)) {
            MisnamedFiles.refuse(folder);
            return builtIn();
        }
        var overrides = new HashMap<String, String>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                String fileName = file.getFileName().toString().toLowerCase(Locale.ROOT);
                if (fileName.endsWith(".md") && Prompts.class.getResource("/prompts/" + fileName) != null) {
                    overrides.put(fileName, readOverride(file));
                }
            }
        } catch (IOException e) {
            throw new FreyaException("cannot read the prompts in " + folder + ": " + e, e);
        }
        if (!overrides.containsKey("system.md")) {
            MisnamedFiles.refuse(system);
        }
        return new Prompts(overrides);
    }

    /** The prompt of that name, such as {@code system}, without surrounding white space. */
    public String get(String name) {
        return byFileName.computeIfAbsent(name + ".md", Prompts::readBuiltIn);
    }

    private static String readOverride(Path file) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            throw new FreyaException(file + " is larger than 1 MiB, the limit for a prompt");
        }
        try {
            return tidy(Files.readString(file));
        } catch (CharacterCodingException e) {
            throw new FreyaException(file + " is not UTF-8 text", e);
        }
    }

    private static String readBuiltIn(String fileName) {
        try (InputStream resource = Prompts.class.getResourceAsStream("/prompts/" + fileName)) {
            if (resource == null) {
                throw new IllegalArgumentException("there is no built-in prompt " + fileName);
            }
            return tidy(new String(resource.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String tidy(String text) {
        return text.replace("\uFEFF", "").replace("\r\n", "\n").strip();
    }
}
