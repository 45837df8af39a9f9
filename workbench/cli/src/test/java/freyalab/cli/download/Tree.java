package freyalab.cli.download;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** Files for a test, to be written as a folder or as a zip. A name that ends in a slash is an empty folder. */
public final class Tree {
    private final List<Map.Entry<String, byte[]>> files = new ArrayList<>();

    public static Tree of(String name, String text) {
        return new Tree().with(name, text);
    }

    public static Tree of(String name, byte[] bytes) {
        return new Tree().with(name, bytes);
    }

    public Tree with(String name, String text) {
        return with(name, text.getBytes(UTF_8));
    }

    public Tree with(String name, byte[] bytes) {
        files.add(Map.entry(name, bytes));
        return this;
    }

    public Tree with(String prefix, Tree other) {
        other.forEach((name, bytes) -> with(prefix + name, bytes));
        return this;
    }

    public byte[] zip() {
        return zip(zip -> {});
    }

    public Path writeZip(Path file) throws IOException {
        return Files.write(file, zip());
    }

    public Path writeFolder(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (var file : files) {
            Path path = folder.resolve(file.getKey());
            if (file.getKey().endsWith("/")) {
                Files.createDirectories(path);
            } else {
                Files.createDirectories(path.getParent());
                Files.write(path, file.getValue());
            }
        }
        return folder;
    }

    byte[] zip(Consumer<ZipArchiveOutputStream> settings) {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipArchiveOutputStream(bytes)) {
            settings.accept(zip);
            for (var file : files) {
                // The library would turn backslashes into slashes.
                zip.putArchiveEntry(new ZipArchiveEntry(file.getKey()) {
                    @Override
                    public String getName() {
                        return file.getKey();
                    }
                });
                zip.write(file.getValue());
                zip.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    void forEach(BiConsumer<String, byte[]> action) {
        files.forEach(file -> action.accept(file.getKey(), file.getValue()));
    }

    int size() {
        return files.size();
    }
}
