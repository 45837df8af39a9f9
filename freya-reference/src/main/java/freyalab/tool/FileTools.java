package freyalab.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import freyalab.support.AtomicFile;
import freyalab.support.FreyaException;
import freyalab.support.WriteException;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The {@code files} toolbox. Its results name a file only as the model did, never by its place on this machine. */
public final class FileTools {
    private final Workspace workspace;

    private FileTools(Workspace workspace) {
        this.workspace = workspace;
    }

    /** The tools for the workspace at this root, which is created when a tool first needs it. */
    public static Toolbox box(Path root, Function<Path, Workspace> workspaces) {
        Workspace workspace = path -> workspaces.apply(created(root)).resolve(path);
        var files = new FileTools(workspace);
        Parameters path = Parameters.of("path", "string");
        Parameters folder = Parameters.NONE.optional("path", "string");
        Parameters pathAndContent = path.and("content", "string");
        return Toolbox.of(
                "files",
                "workspace files",
                Tool.of("read_file", "Read a workspace text file", path, (args, context) -> files.read(path(args))),
                Tool.of("list_dir", "List a workspace folder", folder, (args, context) -> files.list(path(args))),
                Tool.of("write_file", "Create or replace a file", pathAndContent, (args, context) -> files.write(args))
                        .irreversibleWhen(args -> Files.isRegularFile(workspace.resolve(path(args)))),
                Tool.of("delete_file", "Delete a file", path, (args, context) -> files.delete(path(args)))
                        .irreversible());
    }

    private static Path created(Path root) {
        try {
            if (!Files.isDirectory(root)) {
                Files.createDirectories(root);
            }
            return root;
        } catch (IOException e) {
            // The model reads this, and the cause would name a path on this machine.
            throw new FreyaException("the workspace folder cannot be created", e);
        }
    }

    private static String path(JsonNode arguments) {
        String path = arguments.path("path").asString("");
        return path.isEmpty() ? "." : path;
    }

    private String read(String path) throws IOException {
        Path file = workspace.resolve(path);
        if (!Files.isRegularFile(file)) {
            throw notAFile(path, file);
        }
        // A little more than a result can hold, so that a longer file is seen to be cut.
        CharBuffer start = CharBuffer.allocate(ToolResult.MAX_CHARS + 2);
        try (Reader reader = Files.newBufferedReader(file)) {
            reader.read(start);
        } catch (CharacterCodingException e) {
            throw new FreyaException(path + " is not UTF-8 text", e);
        }
        String text = start.flip().toString();
        if (text.indexOf('\0') >= 0) {
            throw new FreyaException(path + " is not UTF-8 text");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    private String list(String path) throws IOException {
        Path folder = workspace.resolve(path);
        if (!Files.isDirectory(folder)) {
            throw new FreyaException("there is no folder " + path);
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return listing(entries.map(entry -> entry.getFileName() + (isFolder(entry) ? "/" : ""))
                    .sorted()
                    .toList());
        }
    }

    private static boolean isFolder(Path entry) {
        return Files.isDirectory(entry, NOFOLLOW_LINKS);
    }

    /** All the names if they fit in a result. Otherwise the first ones, each whole, and the count. */
    private static String listing(List<String> names) {
        String all = String.join("\n", names);
        if (all.length() <= ToolResult.MAX_CHARS) {
            return all;
        }
        int shown = 0;
        int room = ToolResult.MAX_CHARS - cutNote(names.size(), names.size()).length();
        while (names.get(shown).length() < room) {
            room -= names.get(shown++).length() + 1;
        }
        return String.join("\n", names.subList(0, shown)) + cutNote(shown, names.size());
    }

    private static String cutNote(int shown, int all) {
        return String.format(Locale.ROOT, "\n[cut: these are the first %,d of %,d entries]", shown, all);
    }

    private String write(JsonNode arguments) {
        String path = path(arguments);
        Path file = workspace.resolve(path);
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw notAFile(path, file);
        }
        String content = arguments.path("content").asString();
        if (!UTF_8.newEncoder().canEncode(content)) {
            throw new FreyaException("the content has half of a surrogate pair, which UTF-8 cannot store");
        }
        byte[] bytes = content.getBytes(UTF_8);
        try {
            AtomicFile.write(file, bytes);
        } catch (WriteException e) {
            throw new FreyaException("could not write " + path + ": " + e.reason() + "; the file was not changed", e);
        }
        return "Wrote " + bytes.length + " bytes to " + path;
    }

    private String delete(String path) throws IOException {
        Path file = workspace.resolve(path);
        if (!Files.isRegularFile(file)) {
            throw notAFile(path, file);
        }
        // The person approved this name. If it is a link, the link goes and the file behind it stays.
        Path named = Path.of(path);
        Files.delete(workspace.resolve(named.resolveSibling(".").toString()).resolve(named.getFileName()));
        return "Deleted " + path;
    }

    private static FreyaException notAFile(String path, Path file) {
        return new FreyaException(Files.isDirectory(file) ? path + " is a folder" : "there is no file " + path);
    }
}
