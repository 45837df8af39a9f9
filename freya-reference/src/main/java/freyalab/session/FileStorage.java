package freyalab.session;

import freyalab.support.Api;
import freyalab.support.Disk;
import freyalab.support.PrivateFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;

/** Sessions in a folder, which is created by the first writer: {@code ID.jsonl}, {@code ID.lock}, {@code ID.torn}. */
@Api
public final class FileStorage implements Storage {
    private static final String LOG = ".jsonl";

    /** A session is read into memory whole, so it must never grow past what can be read again. */
    private static final long MAX_BYTES = 1L << 30;

    private final Path folder;

    public FileStorage(Path folder) {
        this.folder = folder.toAbsolutePath();
    }

    @Override
    public List<String> ids() throws IOException {
        try (var files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(LOG))
                    .flatMap(name -> FileNames.decode(name.substring(0, name.length() - LOG.length())).stream())
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    @Override
    public Optional<SessionInfo> describe(String id) {
        try {
            var file = Files.readAttributes(path(id, LOG), BasicFileAttributes.class);
            return Optional.of(
                    new SessionInfo(id, file.size(), file.lastModifiedTime().toInstant()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    @Override
    public String locate(String id) {
        return path(id, LOG).toString();
    }

    @Override
    public byte[] read(String id) throws IOException {
        try {
            checkSize(Files.size(path(id, LOG)));
            return Files.readAllBytes(path(id, LOG));
        } catch (NoSuchFileException e) {
            return new byte[0];
        }
    }

    @Override
    public Output open(String id) throws IOException {
        return OpenFile.at(path(id, LOG));
    }

    @Override
    public String setAside(String id, byte[] bytes) throws IOException {
        Path file = path(id, ".torn");
        try (Output out = OpenFile.at(file)) {
            out.append(bytes);
            out.append(new byte[] {'\n'});
            out.sync();
        }
        return file.toString();
    }

    @Override
    public Optional<Lock> tryLock(String id) throws IOException {
        return LockFile.tryLock(path(id, ".lock"));
    }

    private Path path(String id, String suffix) {
        return folder.resolve(FileNames.encode(id) + suffix);
    }

    private static void checkSize(long bytes) throws IOException {
        if (bytes > MAX_BYTES) {
            throw new IOException("a session cannot be larger than 1 GiB");
        }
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
            long end = file.length();
            checkSize(end + bytes.length);
            file.seek(end);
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
