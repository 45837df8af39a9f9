package freyalab.session;

import freyalab.support.Api;
import freyalab.support.Disk;
import freyalab.support.PrivateFiles;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;

/** Sessions in a folder, which is created by the first writer: {@code ID.jsonl}, {@code ID.lock}, {@code ID.torn}. */
@Api
public final class FileStorage implements Storage {
    private final SessionFolder folder;

    public FileStorage(Path folder) {
        this.folder = new SessionFolder(folder.toAbsolutePath());
    }

    @Override
    public List<String> ids() throws IOException {
        return folder.ids();
    }

    @Override
    public Optional<SessionInfo> describe(String id) {
        try {
            var file = Files.readAttributes(folder.fileOf(id), BasicFileAttributes.class);
            return Optional.of(
                    new SessionInfo(id, file.size(), file.lastModifiedTime().toInstant()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    @Override
    public String locate(String id) {
        return folder.fileOf(id).toString();
    }

    @Override
    public byte[] read(String id) throws IOException {
        try (InputStream in = read(id, 0)) {
            return in.readAllBytes();
        }
    }

    @Override
    public InputStream read(String id, long from) throws IOException {
        Path file = folder.fileOf(id);
        if (Files.notExists(file)) {
            return InputStream.nullInputStream();
        }
        // Not a channel, which an interrupt would close.
        var in = new FileInputStream(file.toFile());
        try {
            in.skipNBytes(from);
            return in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    @Override
    public Output open(String id) throws IOException {
        return OpenFile.at(folder.fileOf(id));
    }

    @Override
    public String setAside(String id, byte[] bytes) throws IOException {
        Path file = folder.beside(id, ".torn");
        try (Output out = OpenFile.at(file)) {
            out.append(bytes);
            out.append(new byte[] {'\n'});
            out.sync();
        }
        return file.toString();
    }

    @Override
    public Optional<Lock> tryLock(String id) throws IOException {
        return LockFile.tryLock(folder.beside(id, ".lock"));
    }

    /** A RandomAccessFile, because an interrupt would close a FileChannel in the middle of a write. */
    private record OpenFile(Path path, RandomAccessFile file) implements Output {
        static OpenFile at(Path path) throws IOException {
            PrivateFiles.create(path);
            return new OpenFile(path, new RandomAccessFile(path.toFile(), "rw"));
        }

        @Override
        public long size() throws IOException {
            return file.length();
        }

        @Override
        public void append(byte[] bytes) throws IOException {
            file.seek(file.length());
            file.write(bytes);
        }

        @Override
        public void truncate(long size) throws IOException {
            file.setLength(Math.min(size, file.length()));
        }

        @Override
        public void sync() throws IOException {
            Disk.sync(path);
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
