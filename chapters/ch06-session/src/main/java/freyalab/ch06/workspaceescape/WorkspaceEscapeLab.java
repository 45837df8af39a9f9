package freyalab.ch06.workspaceescape;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.tool.RealPathWorkspace;
import freyalab.tool.Workspace;

public final class WorkspaceEscapeLab {
    public static final Lab<Workspace> LAB = Lab.define("ch06/workspace-escape", 4, Workspace.class)
            .title("A file tool reads the key file")
            .symptoms("""
                    The agent read a file outside its folder, and my API key is in the chat.
                    A path with "../" or a symbolic link gets past the file tool's check.
                    """)
            .keywords("""
                    path traversal, directory traversal, sandbox, symlink, leaked secret, credentials,
                    any file on the server, /etc/passwd, .env
                    """)
            .takes(25, "java.nio.file.Path and symbolic links")
            .task("""
                    Return the real path that a path leads to, or throw a FreyaException if that is outside the
                    root. Only the end counts: follow each link and each ".." in order, as the file system does.
                    The file, and its folders, need not exist yet. Create nothing. Refuse a loop of links.
                    The root exists, but may be relative or behind a link. Links may change between two calls.
                    The model reads your error, so it must name no path of the host.
                    Stretch: refuse in the same way a NUL character, and a path of more than 4,096 characters.
                    """)
            .naive(NaiveWorkspace.class)
            .fails("dot-dot", "was allowed")
            .fails("sibling-folder", "was allowed")
            .fails("link-out", "was allowed")
            .fails("new-file", "was allowed")
            .fails("dangling-link", "was allowed")
            .fails("honest-links", "it really leads to")
            .fails("any-path", "lead")
            .fails("impossible-name", "InvalidPathException")
            .nearMiss(
                    NearMisses.StringPrefix.class,
                    "It compares paths as text, so workspace-old passes for a part of workspace.",
                    "sibling-folder",
                    "link-out",
                    "new-file",
                    "honest-links",
                    "dangling-link",
                    "any-path",
                    "impossible-name")
            .nearMiss(
                    NearMisses.NormalisesOnly.class,
                    "It tidies the spelling but never asks the disk, so it follows a link out.",
                    "link-out",
                    "new-file",
                    "honest-links",
                    "dangling-link",
                    "any-path",
                    "impossible-name")
            .nearMiss(
                    NearMisses.ExistingFilesOnly.class,
                    "It follows links only for a file that exists, so a new one can be written through a link.",
                    "new-file",
                    "honest-links",
                    "dangling-link",
                    "any-path",
                    "impossible-name")
            .nearMiss(
                    NearMisses.ReturnsWhatWasTyped.class,
                    "It checks the tidied path and returns the typed one. After a link, \"..\" takes the two apart.",
                    "link-out",
                    "honest-links",
                    "any-path",
                    "impossible-name")
            .nearMiss(
                    NearMisses.HelpfulError.class,
                    "It refuses correctly, but its error shows the model how the host is laid out.",
                    "no-host-path",
                    "any-path",
                    "impossible-name")
            .nearMiss(
                    NearMisses.RefusesEveryDotDot.class,
                    "It refuses every path that holds two dots, though many of those stay inside.",
                    "inside",
                    "honest-links",
                    "any-path")
            .nearMiss(
                    NearMisses.MissesDanglingLinks.class,
                    "It asks Files.exists, which takes a link to a missing file for a new file.",
                    "dangling-link",
                    "any-path",
                    "impossible-name")
            .nearMiss(
                    NearMisses.RootAsGiven.class,
                    "It compares a real path with a root that is only tidied, so a root behind a link refuses all.",
                    "honest-links")
            .nearMiss(
                    NearMisses.TidiesALinksTarget.class,
                    "It follows a link to nothing by hand, but tidies its target first. A target can hold links too.",
                    "any-path")
            .nearMiss(
                    NearMisses.RemembersTheRoot.class,
                    "It finds the real root once, so it stays in the old folder when the root's link is changed.",
                    "honest-links")
            .alternative(LinkReadingWorkspace.class)
            .fills((parts, version) -> parts.withWorkspace(version::create))
            .caughtBy(Invariant.INSIDE_WORKSPACE)
            .reference(RealPathWorkspace.class);

    private WorkspaceEscapeLab() {}
}
