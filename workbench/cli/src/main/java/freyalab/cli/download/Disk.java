package freyalab.cli.download;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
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
final class Disk {
    private Disk() {}

    /** The teacher named this path, so it may be a link. No link below it is followed. */
    static Node at(Path path) throws IOException {
        return node(path.toAbsolutePath());
    }

    private static Node node(Path path, LinkOption... options) throws IOException {
        var attributes = Files.readAttributes(path, BasicFileAttributes.class, options);
        String name = String.valueOf(path.getFileName());
        if (attributes.isDirectory()) {
            return new DiskFolder(name, path);
        }
        return attributes.isRegularFile() ? new DiskFile(name, path, attributes.size()) : new Node.Link(name);
    }

    private record DiskFolder(String name, Path path) implements Node.Folder {
        @Override
        public List<Node> children() throws IOException {
            var children = new ArrayList<Node>();
            try (var paths = Files.newDirectoryStream(path)) {
                for (Path child : paths) {
                    children.add(node(child, NOFOLLOW_LINKS));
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
