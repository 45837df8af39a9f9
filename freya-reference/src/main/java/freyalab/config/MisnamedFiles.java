package freyalab.config;

import freyalab.support.FreyaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a file that was meant to be read, but has a slightly wrong name or place. */
final class MisnamedFiles {
    /** A file with such a name was put aside on purpose, or by an editor. */
    private static final Pattern PUT_ASIDE =
            Pattern.compile("(?i)^[.#]|~$|[._-](bak|backup|old|orig|off|disabled|example|sample|template)\\b");

    private static final Pattern TEXT_ENDING = Pattern.compile("(?i)[^.]+(\\.(md|markdown|txt))+");

    private MisnamedFiles() {}

    /**
     * @param otherStems other names, without an ending, that a person might give the file
     * @throws FreyaException naming the misnamed file, if there is one
     */
    static void refuse(Path wanted, String... otherStems) {
        Path folder = wanted.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            return;
        }
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                if (isMeantToBe(file, wanted, List.of(otherStems))) {
                    throw misnamed(file, wanted);
                }
            }
        } catch (IOException e) {
            throw new FreyaException("cannot read the folder " + folder + ": " + e, e);
        }
    }

    /** Refuses a file that is missing from its folder, and stands in the one above. */
    static void refuseOneFolderUp(Path wanted) {
        Path above = wanted.resolveSibling("..").resolve(wanted.getFileName()).normalize();
        if (!Files.exists(wanted) && Files.exists(above)) {
            throw misnamed(above, wanted);
        }
    }

    /** Whether it is that Markdown file's name, but for letter case, a typing mistake or the ending of a text file. */
    static boolean isMarkdownLike(String name, String wantedName) {
        return TEXT_ENDING.matcher(name).matches()
                && !PUT_ASIDE.matcher(name).find()
                && Spelling.isClose(stem(name), stem(wantedName));
    }

    static String advice(Path file, Path wanted) {
        return file + " would be ignored; rename it to " + wanted + ", or add .bak to its name to put it aside";
    }

    private static boolean isMeantToBe(Path file, Path wanted, List<String> otherStems) throws IOException {
        String name = file.getFileName().toString();
        String wantedName = wanted.getFileName().toString();
        if (name.equals("." + wantedName) && !Files.exists(wanted)) {
            return true;
        }
        if (name.equals(wantedName) || PUT_ASIDE.matcher(name).find()) {
            return false;
        }
        if (Files.exists(wanted)) {
            // On Windows and macOS, a name in another letter case is the same file.
            return (name.equalsIgnoreCase(wantedName) || name.equalsIgnoreCase(wantedName + ".txt"))
                    && !Files.isSameFile(file, wanted);
        }
        String stem = stem(name);
        String wantedStem = stem(wantedName);
        return Files.isDirectory(file)
                ? Spelling.isClose(name, wantedName)
                : Spelling.isClose(stem, wantedStem) || stem.contains(wantedStem) || otherStems.contains(stem);
    }

    private static String stem(String fileName) {
        return Spelling.plain(fileName.split("\\.", 2)[0]);
    }

    private static FreyaException misnamed(Path file, Path wanted) {
        return new FreyaException(advice(file, wanted));
    }
}
