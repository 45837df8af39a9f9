package freyalab.cli.download;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Files and folders on disk, as nodes. */
record Disk(Encoding encoding) {
    /** The teacher named this path, so it may be a link. No link below it is followed. */
    Node at(Path path) throws IOException {
        return node(path.toAbsolutePath());
    }

    private Node node(Path path, LinkOption... options) throws IOException {
        var attributes = Files.readAttributes(path, BasicFileAttributes.class, options);
        String name = nameOf(path);
        if (attributes.isDirectory()) {
            return new DiskFolder(this, name, path);
        }
        return attributes.isRegularFile() ? new DiskFile(name, path, attributes.size()) : new Node.Link(name);
    }

    /** Java loses the bytes that are not text in the system's locale, which would give two students one name. */
    private String nameOf(Path path) {
        String name = String.valueOf(path.getFileName());
        if (!name.contains("\uFFFD")) {
            return name;
        }
        String[] escaped = path.toUri().getRawPath().replace("+", "%2B").split("/");
        return encoding.fileName(
                URLDecoder.decode(escaped[escaped.length - 1], ISO_8859_1).getBytes(ISO_8859_1));
    }

    private record DiskFolder(Disk disk, String name, Path path) implements Node.Folder {
        @Override
        public List<Node> children() throws IOException {
            var children = new ArrayList<Node>();
            try (var paths = Files.newDirectoryStream(path)) {
                for (Path child : paths) {
                    children.add(disk.node(child, NOFOLLOW_LINKS));
                }
            } catch (DirectoryIteratorException e) {
                throw new IOException(e.getMessage(), e);
            }
            children.removeIf(Node::isLitter);
            children.sort(Comparator.comparing(Node::name));
            return children;
        }
    }

    private record DiskFile(String name, Path path, long size) implements Node.File {
        @Override
        public byte[] read() throws IOException {
            return Files.readAllBytes(path);
        }

        @Override
        public boolean canOpenWithin(long bytes) {
            return true;
        }

        @Override
        public SeekableByteChannel channel() throws IOException {
            return Files.newByteChannel(path);
        }
    }
}
