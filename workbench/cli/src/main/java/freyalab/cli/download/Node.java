package freyalab.cli.download;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Locale;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/** A file, folder or link, on disk or in a zip. Nothing is read until it is asked for. */
sealed interface Node {
    String name();

    /** In lower case and without the dot; empty if there is none. */
    default String extension() {
        return extension(name());
    }

    static String extension(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    /** Whether a system or an editor left it there. That covers {@code .git} and macOS's {@code ._*} files. */
    default boolean isLitter() {
        return name().startsWith(".")
                || List.of("__macosx", "thumbs.db", "desktop.ini").contains(name().toLowerCase(Locale.ROOT));
    }

    default boolean isZip() {
        return this instanceof File && extension().equals("zip");
    }

    /** An archive of a kind that is not opened. */
    default boolean isOtherArchive() {
        return this instanceof File
                && List.of("rar", "7z", "tar", "gz", "tgz", "bz2", "xz", "zipx").contains(extension());
    }

    non-sealed interface Folder extends Node {
        /** Sorted by name, without litter. A zip may hold a name twice. */
        List<Node> children() throws IOException;
    }

    non-sealed interface File extends Node {
        long size();

        /** Takes {@link #size} bytes of memory, so check that first. */
        byte[] read() throws IOException;

        /** Whether {@link #channel} takes at most that much memory. */
        default boolean canOpenWithin(long bytes) {
            return size() <= bytes;
        }

        default SeekableByteChannel channel() throws IOException {
            return new SeekableInMemoryByteChannel(read());
        }
    }

    /** A link, pipe or device. It is never opened: a target inside the submission is found anyway. */
    record Link(String name) implements Node {}
}
