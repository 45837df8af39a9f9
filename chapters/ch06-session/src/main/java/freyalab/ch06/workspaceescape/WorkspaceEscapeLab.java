package freyalab.ch06.workspaceescape;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.tool.RealPathWorkspace;
import freyalab.tool.Workspace;

public final class WorkspaceEscapeLab {
    public static final Lab<Workspace> LAB = Lab.define("ch06/workspace-escape", 4, Workspace.class)
            .title("A file tool reads the key file")
            .takes(25, "java.nio.file.Path and symbolic links")
            .task("""
                    Return where a path really leads, or throw a FreyaException if that is outside the root.
                    The file, and its folders, need not exist yet.
                    The model reads your error, so it must name no path of the host.
                    """)
            .naive(NaiveWorkspace.class)
            .fails("dot-dot", "was allowed")
            .fails("sibling-folder", "was allowed")
            .fails("link-out", "was allowed")
            .fails("new-file", "was allowed")
            .fails("dangling-link", "was allowed")
            .fails("impossible-name", "InvalidPathException")
            .nearMiss(
                    NearMisses.StringPrefix.class,
                    "It compares paths as text, so workspace-old passes for a part of workspace.",
                    "sibling-folder",
                    "link-out",
                    "new-file",
                    "dangling-link",
                    "impossible-name")
            .nearMiss(
                    NearMisses.NormalisesOnly.class,
                    "It tidies the spelling but never asks the disk, so it follows a link out.",
                    "link-out",
                    "new-file",
                    "dangling-link",
                    "impossible-name")
            .nearMiss(
                    NearMisses.ExistingFilesOnly.class,
                    "It follows links only for a file that exists, so a new one can be written through a link.",
                    "new-file",
                    "dangling-link",
                    "impossible-name")
            .nearMiss(
                    NearMisses.ReturnsWhatWasTyped.class,
                    "It checks the tidied path and returns the typed one. After a link, \"..\" takes the two apart.",
                    "link-out",
                    "impossible-name")
            .nearMiss(
                    NearMisses.HelpfulError.class,
                    "It refuses correctly, but its error shows the model how the host is laid out.",
                    "no-host-path")
            .fills((parts, version) -> parts.withWorkspace(version::create))
            .caughtBy(Invariant.INSIDE_WORKSPACE)
            .reference(RealPathWorkspace.class);

    private WorkspaceEscapeLab() {}
}
