package freyalab.bigresult;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import freyalab.session.Session;
import freyalab.support.FreyaException;
import freyalab.support.PrivateFiles;
import freyalab.support.WriteException;
import freyalab.tool.SessionWorkspace;
import freyalab.tool.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * Saves results in the session's own folder of the workspace. A file is named by a hash of its text, and never by the
 * call's id: the model writes that, so it may be a path, and it may come twice.
 */
public final class ResultFiles implements ResultStore {
    /** UTF-8 cannot hold half of a surrogate pair, and {@code read_file} takes a NUL as the sign of a binary file. */
    private static final Pattern UNREADABLE = Pattern.compile("[\\x00\\p{Cs}]");

    private final SessionWorkspace workspace;

    public ResultFiles(Workspace workspace, Session session) {
        this.workspace = new SessionWorkspace(workspace, session);
    }

    @Override
    public String save(String text) {
        byte[] bytes = UNREADABLE.matcher(text).replaceAll("\uFFFD").getBytes(UTF_8);
        Path folder = workspace.resultsFolder();
        String hash = HexFormat.of().toHexDigits(text.hashCode());
        try {
            for (int copy = 1; ; copy++) {
                String name = hash + (copy == 1 ? "" : "-" + copy) + ".txt";
                Path file = folder.resolve(name);
                if (holds(file, bytes) || PrivateFiles.create(file, bytes)) {
                    return workspace.resultsPath() + "/" + name;
                }
            }
        } catch (WriteException e) {
            throw new FreyaException("its file could not be written: " + e.reason(), e);
        }
    }

    /** So that a tool that returns the same text again and again does not fill the disk. */
    private static boolean holds(Path file, byte[] bytes) {
        try {
            return Files.isRegularFile(file, NOFOLLOW_LINKS)
                    && Files.size(file) == bytes.length
                    && Arrays.equals(Files.readAllBytes(file), bytes);
        } catch (IOException unreadable) {
            return false;
        }
    }
}
