package freyalab.skill;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import freyalab.reload.TextFile;
import freyalab.support.FreyaException;
import freyalab.tool.RealPathWorkspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.StreamSupport;

/**
 * The other files in a skill's folder. A skill may come from a stranger, and the keys are two folders away. So no path or
 * link leads out of the folder, and hidden files, such as {@code .env}, stay hidden. No message names a host path.
 */
record BundledFiles(Path folder, Path mainFile) {
    private static final int MAX_LISTED = 50;

    String read(String path) {
        try {
            String text = TextFile.read(locate(path), path);
            if (text.indexOf('\0') >= 0) {
                throw new FreyaException(path + " is not UTF-8 text");
            }
            return text;
        } catch (IOException e) {
            throw new FreyaException(String.valueOf(e.getMessage()), e);
        }
    }

    /** One path on each line, those nearest to the top first. */
    String listing() {
        var paths = new ArrayList<String>();
        var folders = new ArrayDeque<>(List.of(folder));
        while (!folders.isEmpty() && paths.size() <= MAX_LISTED) {
            for (Path entry : visibleIn(folders.remove())) {
                if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
                    folders.add(entry);
                } else if (Files.isRegularFile(entry, NOFOLLOW_LINKS) && !entry.equals(mainFile)) {
                    paths.add(folder.relativize(entry).toString().replace(File.separatorChar, '/'));
                }
            }
        }
        return paths.size() <= MAX_LISTED
                ? String.join("\n", paths)
                : String.join("\n", paths.subList(0, MAX_LISTED)) + "\n[and more]";
    }

    private Path locate(String path) {
        // Not the workspace's slot: a lab may put a version there that lets paths escape.
        var inside = new RealPathWorkspace(folder);
        Path file;
        try {
            file = inside.resolve(path);
        } catch (FreyaException e) {
            throw new FreyaException("file must be a path inside the skill's folder", e);
        }
        Path fromFolder = inside.resolve(".").relativize(file);
        if (StreamSupport.stream(fromFolder.spliterator(), false).anyMatch(BundledFiles::isHidden)) {
            throw new FreyaException("a skill's hidden files cannot be read");
        }
        return file;
    }

    private static List<Path> visibleIn(Path folder) {
        try {
            return TextFile.list(folder).stream()
                    .filter(entry -> !isHidden(entry.getFileName()))
                    .toList();
        } catch (IOException e) {
            // The instructions are still of use. A file in this folder gives its own error when it is asked for.
            return List.of();
        }
    }

    private static boolean isHidden(Path name) {
        return name.toString().startsWith(".");
    }
}
