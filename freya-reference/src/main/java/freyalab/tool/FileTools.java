package freyalab.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import freyalab.support.AtomicFile;
import freyalab.support.Cancellation;
import freyalab.support.FreyaException;
import freyalab.support.WriteException;
import java.io.IOException;
import java.io.Reader;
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
    public static final String READ = "read_file";

    private final Workspace workspace;
    private final int maxChars;

    private FileTools(Workspace workspace, int maxChars) {
        this.workspace = workspace;
        this.maxChars = maxChars;
    }

    /** The workspace at this root, which is created when it is first needed. */
    public static Workspace workspace(Path root, Function<Path, Workspace> workspaces) {
        return path -> workspaces.apply(created(root)).resolve(path);
    }

    /** @param maxChars the limit for a result. They keep to it, so a saved result that is read is not saved again */
    public static Toolbox box(Workspace shared, int maxChars) {
        Function<ToolContext, FileTools> files =
                context -> new FileTools(new SessionWorkspace(shared, context.session()), maxChars);
        Parameters path = Parameters.of("path", "string");
        Parameters pathAndLines = path.optional("startLine", "integer")
                .optional("endLine", "integer")
                .optional("startColumn", "integer");
        Tool read = Tool.of(
                READ,
                "Read a workspace text file. Lines count from 1",
                pathAndLines,
                (args, context) -> files.apply(context).read(path(args), range(args), context.cancellation()));
        Tool list = Tool.of(
                "list_dir",
                "List a workspace folder",
                Parameters.NONE.optional("path", "string"),
                (args, context) -> files.apply(context).list(path(args)));
        Tool write = Tool.of(
                "write_file",
                "Create or replace a file",
                path.and("content", "string"),
                (args, context) -> files.apply(context).write(args));
        Tool delete = Tool.of(
                "delete_file",
                "Delete a file",
                path,
                (args, context) -> files.apply(context).delete(path(args)));
        return Toolbox.of(
                "files",
                "workspace files",
                read,
                list,
                write.irreversibleWhen(args -> Files.isRegularFile(shared.resolve(path(args)))),
                delete.irreversible());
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

    private static LineReader.Range range(JsonNode arguments) {
        return new LineReader.Range(
                number(arguments.path("startLine"), 1),
                number(arguments.path("startColumn"), 1),
                number(arguments.path("endLine"), Long.MAX_VALUE));
    }

    /** JSON's integers have no upper limit. The cast turns one that is too large into the largest {@code long}. */
    private static long number(JsonNode argument, long otherwise) {
        return argument.isNumber() ? (long) argument.numberValue().doubleValue() : otherwise;
    }

    private String read(String path, LineReader.Range range, Cancellation cancellation) throws IOException {
        Path file = workspace.resolve(path);
        if (!Files.isRegularFile(file)) {
            throw notAFile(path, file);
        }
        try (Reader reader = Files.newBufferedReader(file)) {
            return new LineReader(reader, cancellation).read(range, maxChars);
        } catch (CharacterCodingException e) {
            throw new FreyaException(path + " is not UTF-8 text", e);
        }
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
    private String listing(List<String> names) {
        String all = String.join("\n", names);
        if (all.length() <= maxChars) {
            return all;
        }
        int shown = 0;
        int room = maxChars - cutNote(names.size(), names.size()).length();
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
