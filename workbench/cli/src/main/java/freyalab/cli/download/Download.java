package freyalab.cli.download;

import static freyalab.kit.text.Messages.tr;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import freyalab.kit.text.UsageException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;

/** The submissions of a class. It keeps the download's zip open, so close it after the last answer has been read. */
public final class Download implements AutoCloseable {
    private final Platform platform;
    private final List<Submission> submissions;
    private final List<String> skipped;
    private final List<Zip> zips;

    private Download(Roster roster, Encoding encoding) {
        platform = platformOf(roster.uploads);
        skipped = List.copyOf(roster.skipped);
        zips = roster.zips;
        var cache = new Contents.Cache(encoding);
        submissions =
                roster.uploads.stream()
                        .collect(groupingBy(Download::owner, LinkedHashMap::new, toList()))
                        .values()
                        .stream()
                        .map(uploads -> new Submission(uploads, cache))
                        .toList();
    }

    /**
     * A Canvas or Moodle download, or else a folder or zip with a folder or zip for each student.
     *
     * @param encoding of the files that are not UTF-8
     * @throws UsageException if it cannot be opened, or holds no submission
     */
    public static Download ofClass(Path zipOrFolder, Charset encoding) {
        return read(
                roster -> roster.addClass(zipOrFolder),
                encoding,
                tr(
                        "found no submissions in %s; give a Canvas or Moodle download, or a folder with a folder or zip"
                                + " for each student",
                        zipOrFolder));
    }

    /**
     * Each path is one student's folder or zip, a platform's download, or a part of one.
     *
     * @param paths at least one
     * @throws UsageException if none of them is
     */
    public static Download of(List<Path> paths, Charset encoding) {
        return read(roster -> roster.addPaths(paths), encoding, tr("%s is not a folder or a zip", paths.get(0)));
    }

    public Platform platform() {
        return platform;
    }

    /** One for each student, in the order of the paths and then of the file names. No two have an equal student. */
    public List<Submission> submissions() {
        return submissions;
    }

    /** The names of files and folders that belong to no student, and of paths that do not exist. Untrusted text. */
    public List<String> skipped() {
        return skipped;
    }

    @Override
    public void close() {
        zips.forEach(Zip::close);
    }

    private static Download read(Consumer<Roster> fill, Charset charset, String nothingFound) {
        var encoding = new Encoding(charset);
        var roster = new Roster(encoding);
        try {
            fill.accept(roster);
            if (roster.uploads.isEmpty()) {
                throw new UsageException(nothingFound);
            }
            return new Download(roster, encoding);
        } catch (UsageException e) {
            roster.zips.forEach(Zip::close);
            throw e;
        }
    }

    private static List<String> owner(Upload upload) {
        return List.of(upload.student().name(), upload.student().id());
    }

    private static Platform platformOf(List<Upload> uploads) {
        List<Platform> platforms = uploads.stream()
                .map(Upload::platform)
                .filter(platform -> platform != Platform.NONE)
                .distinct()
                .toList();
        if (platforms.size() > 1) {
            throw new UsageException(tr("there are downloads from both Canvas and Moodle; mark one at a time"));
        }
        return platforms.isEmpty() ? Platform.NONE : platforms.get(0);
    }
}
