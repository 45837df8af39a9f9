package freyalab.cli.download;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import freyalab.kit.work.RejectedException;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.IOUtils;

/** An open zip, as a folder. An entry's name is only ever a name: no file is made from it. */
final class Zip implements AutoCloseable {
    private static final Set<Integer> METHODS = Set.of(
            ZipMethod.STORED.getCode(),
            ZipMethod.DEFLATED.getCode(),
            ZipMethod.ENHANCED_DEFLATED.getCode(),
            ZipMethod.BZIP2.getCode());

    private final ZipFile file;
    private final String label;
    private final ZipFolder root = new ZipFolder("");
    private long unpackedBytes;
    private int entries;

    private Zip(ZipFile file, String label) {
        this.file = file;
        this.label = label;
    }

    /**
     * @param label what messages call it
     * @throws RejectedException if it is damaged or encrypted, has too many entries, or one that leads outside
     */
    static Zip open(Node.File source, String label, int maxEntries, Encoding encoding) throws IOException {
        SeekableByteChannel channel = source.channel();
        try {
            var zip = new Zip(ZipIndex.read(channel, label, maxEntries), label);
            for (ZipArchiveEntry entry : Collections.list(zip.file.getEntries())) {
                zip.add(entry, nameOf(entry, encoding));
                if (zip.entries > maxEntries) {
                    throw tooManyEntries(label, maxEntries);
                }
            }
            return zip;
        } catch (RejectedException e) {
            IOUtils.closeQuietly(channel);
            throw e;
        }
    }

    /** @throws RejectedException also if it is over the limits for one student */
    static Zip ofStudent(Node.File source, String label, Encoding encoding) throws IOException {
        if (source.size() > Limits.ZIP_BYTES) {
            throw new RejectedException(
                    tr("%s is larger than %d MB; hand in only the work folder", label, Limits.ZIP_BYTES / Limits.MB));
        }
        return open(source, label, Limits.ENTRIES, encoding);
    }

    Node.Folder root() {
        return root;
    }

    /** As the zip declares it. An entry that is longer than it declares is not read. */
    long unpackedBytes() {
        return unpackedBytes;
    }

    @Override
    public void close() {
        ZipFile.closeQuietly(file);
    }

    /** Windows writes a name in its own code page, and does not say which. */
    private static String nameOf(ZipArchiveEntry entry, Encoding encoding) {
        if (entry.getNameSource() != ZipArchiveEntry.NameSource.NAME) {
            return entry.getName();
        }
        // Part by part, so that a folder has the same name in all of its entries.
        return Arrays.stream(new String(entry.getRawName(), ISO_8859_1).split("/", -1))
                .map(part -> encoding.fileName(part.getBytes(ISO_8859_1)))
                .collect(Collectors.joining("/"));
    }

    private void add(ZipArchiveEntry entry, String name) {
        String path = name.replace('\\', '/');
        List<String> parts = Arrays.stream(path.split("/"))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .toList();
        if (parts.isEmpty()) {
            return;
        }
        if (parts.contains("..") || path.matches("(?s)([A-Za-z]:)?/.*")) {
            throw new RejectedException(
                    tr("%s has the entry %s, which leads outside its folder; zip the folder again", label, name));
        }
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw new RejectedException(tr("%s is encrypted; zip the folder again without a password", label));
        }
        entries++;
        unpackedBytes += Math.min(entry.getSize(), Integer.MAX_VALUE);
        if (path.endsWith("/")) {
            folderAt(parts);
            return;
        }
        String fileName = parts.get(parts.size() - 1);
        folderAt(parts.subList(0, parts.size() - 1))
                .files
                .add(entry.isUnixSymlink() ? new Node.Link(fileName) : new Entry(this, fileName, entry));
    }

    private ZipFolder folderAt(List<String> path) {
        ZipFolder folder = root;
        // The walk refuses a folder this deep, so there is no need to build the ones below it.
        for (String name : path.subList(0, Math.min(path.size(), 2 * Limits.FOLDER_DEPTH))) {
            if (!folder.folders.containsKey(name)) {
                entries++;
            }
            folder = folder.folders.computeIfAbsent(name, ZipFolder::new);
        }
        return folder;
    }

    private byte[] read(ZipArchiveEntry entry) {
        if (!METHODS.contains(entry.getMethod())) {
            throw new RejectedException(
                    tr("%s uses an unusual compression method; zip the folder again with the default one", label));
        }
        byte[] bytes = new byte[Math.toIntExact(entry.getSize())];
        try (var in = new CheckedInputStream(file.getInputStream(entry), new CRC32())) {
            IOUtils.readFully(in, bytes);
            if (in.read() >= 0 || in.getChecksum().getValue() != entry.getCrc()) {
                throw damaged(label);
            }
            return bytes;
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            throw damaged(label);
        }
    }

    static RejectedException damaged(String label) {
        return new RejectedException(tr("%s is damaged, or is not a zip file; get a new copy of it", label));
    }

    static RejectedException tooManyEntries(String label, int limit) {
        return new RejectedException(
                tr("%s holds more than %,d files and folders; leave out all but the work", label, limit));
    }

    private record Entry(Zip zip, String name, ZipArchiveEntry entry) implements Node.File {
        @Override
        public long size() {
            return entry.getSize();
        }

        @Override
        public byte[] read() {
            return zip.read(entry);
        }
    }

    private record ZipFolder(String name, Map<String, ZipFolder> folders, List<Node> files) implements Node.Folder {
        ZipFolder(String name) {
            this(name, new HashMap<>(), new ArrayList<>());
        }

        @Override
        public List<Node> children() {
            var children = new ArrayList<>(files);
            children.addAll(folders.values());
            children.removeIf(Node::isLitter);
            children.sort(Comparator.comparing(Node::name));
            return children;
        }
    }
}
