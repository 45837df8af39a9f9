package freyalab.skill;

import freyalab.reload.PromptFiles;
import freyalab.reload.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * The files of the skills in one folder. Anything else in it is listed too, and fails when it is read, so that the user
 * learns why it is no skill. A malformed skill fails in the same way.
 */
final class SkillFolder implements PromptFiles {
    private static final String MAIN_FILE = "SKILL.md";

    /** Hidden, put aside, or a part of the repository or the archive that the skills came in. */
    private static final Pattern IGNORED = Pattern.compile("(?i)[.#].*|.*(~|\\.bak)|__MACOSX|Thumbs\\.db|desktop\\.ini"
            + "|(README|LICENSE)([._-][a-z]{2}([_-][a-z]{2})?)?(\\.(md|txt))?");

    private static final List<String> LIKELY_MISTAKES = List.of("config/skills", "Skills", "skill");

    private record Parsed(String text, Skill skill) {}

    private final Path root;

    /** The files are read before every turn. Parsing costs far more, so only a changed text is parsed. */
    private final Map<String, Parsed> parsed = new ConcurrentHashMap<>();

    SkillFolder(Path root) {
        this.root = root;
    }

    @Override
    public List<String> names() throws IOException {
        if (!Files.isDirectory(root)) {
            requireNoMisplacedFolder();
        }
        var paths = new ArrayList<String>();
        for (Path entry : TextFile.list(root)) {
            String name = entry.getFileName().toString();
            if (!IGNORED.matcher(name).matches()) {
                paths.add(Files.isDirectory(entry) ? name + "/" + mainFileOf(entry) : name);
            }
        }
        parsed.keySet().retainAll(new HashSet<>(paths));
        return paths;
    }

    @Override
    public String read(String path) throws IOException {
        Path file = TextFile.resolve(root, path);
        if (!path.toLowerCase(Locale.ROOT).endsWith(".md")) {
            throw new IOException(
                    file + " is neither NAME.md nor a folder with a SKILL.md; add .bak to its name to put it aside");
        }
        String text = TextFile.read(file);
        parse(path, text);
        return text;
    }

    Skill parse(String path, String text) throws IOException {
        Parsed known = parsed.get(path);
        if (known == null || !known.text().equals(text)) {
            known = new Parsed(text, Skill.parse(root, path, text));
            parsed.put(path, known);
        }
        return known.skill();
    }

    private void requireNoMisplacedFolder() throws IOException {
        if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException(root + " is not a folder");
        }
        for (String place : LIKELY_MISTAKES) {
            if (Files.isDirectory(root.resolveSibling(place))) {
                throw new IOException(root.resolveSibling(place) + " would be ignored; move it to " + root);
            }
        }
    }

    private static String mainFileOf(Path folder) {
        if (Files.exists(folder.resolve(MAIN_FILE))) {
            return MAIN_FILE;
        }
        try {
            return TextFile.list(folder).stream()
                    .map(file -> file.getFileName().toString())
                    .filter(MAIN_FILE::equalsIgnoreCase)
                    .findFirst()
                    .orElse(MAIN_FILE);
        } catch (IOException e) {
            // Reading the file then fails for this skill alone.
            return MAIN_FILE;
        }
    }
}
