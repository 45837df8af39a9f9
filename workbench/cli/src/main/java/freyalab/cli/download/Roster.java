package freyalab.cli.download;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.text.UsageException;
import freyalab.kit.work.RejectedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Decides which files belong to which student. */
final class Roster {
    final List<Upload> uploads = new ArrayList<>();
    final List<String> skipped = new ArrayList<>();

    /** The zips that the uploads are read from. */
    final List<Zip> zips = new ArrayList<>();

    private final Encoding encoding;

    Roster(Encoding encoding) {
        this.encoding = encoding;
    }

    /** @throws UsageException if it cannot be opened, or is one student's work */
    void addClass(Path path) {
        if (!Files.exists(path)) {
            throw new UsageException(tr("there is no file or folder %s", path));
        }
        try {
            List<Node> nodes = withoutWrapper(open(new Disk(encoding).at(path), path.toString()));
            Optional<PlatformFolder> download = PlatformFolder.among(nodes, 1);
            if (download.isPresent()) {
                add(download.get(), Node::name);
            } else if (isOneStudentsWork(nodes)) {
                throw new UsageException(tr("%s holds the work of one student; leave out --class", path));
            } else {
                addEach(nodes, Node::name, node -> withoutExtension(node.name(), node));
            }
        } catch (RejectedException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new UsageException(Contents.cannotRead(path.toString(), e));
        }
    }

    void addPaths(List<Path> paths) {
        var nodes = new ArrayList<Node>();
        var pathOf = new IdentityHashMap<Node, Path>();
        for (Path path : paths.stream().distinct().toList()) {
            try {
                Node node = new Disk(encoding).at(path);
                nodes.add(node);
                pathOf.put(node, path);
            } catch (IOException e) {
                skipped.add(path.toString());
            }
        }
        nodes.removeIf(node -> node.name().equals("__MACOSX"));
        Function<Node, String> label = node -> String.valueOf(pathOf.get(node));
        Optional<PlatformFolder> download = PlatformFolder.among(nodes, 2);
        download.ifPresent(folder -> uploads.addAll(folder.uploads()));
        addEach(
                download.map(PlatformFolder::others).orElse(nodes),
                label,
                node -> owner(Path.of(label.apply(node)), node));
    }

    private List<Node> open(Node node, String label) throws IOException {
        if (node instanceof Node.Folder folder) {
            return folder.children();
        }
        if (!(node instanceof Node.File file) || node.isOtherArchive()) {
            throw new UsageException(tr("%s is neither a folder nor a zip; unpack it and give the folder", label));
        }
        Zip zip = Zip.open(file, label, Limits.CLASS_ENTRIES, encoding);
        zips.add(zip);
        return zip.root().children();
    }

    /** Unpacking or zipping a download often puts one more folder around it. */
    private static List<Node> withoutWrapper(List<Node> nodes) throws IOException {
        List<Node> candidates = nodes.stream().filter(Roster::mayBeAStudent).toList();
        if (candidates.size() != 1
                || !(candidates.get(0) instanceof Node.Folder only)
                || PlatformFolder.among(nodes, 1).isPresent()
                || isOneStudentsWork(nodes)) {
            return nodes;
        }
        List<Node> inside = only.children();
        boolean isAClass = PlatformFolder.among(inside, 1).isPresent()
                || (inside.stream().filter(Roster::mayBeAStudent).count() > 1
                        && inside.stream().noneMatch(node -> node.extension().equals("java"))
                        && !isOneStudentsWork(inside));
        if (!isAClass) {
            return nodes;
        }
        var unwrapped = new ArrayList<>(inside);
        nodes.stream().filter(node -> !mayBeAStudent(node)).forEach(unwrapped::add);
        return unwrapped;
    }

    private static boolean isOneStudentsWork(List<Node> nodes) {
        return nodes.stream().anyMatch(node -> node.name().matches("work|work\\.zip|ch\\d\\d"));
    }

    private static boolean mayBeAStudent(Node node) {
        return node instanceof Node.Folder || node instanceof Node.Link || node.isZip() || node.isOtherArchive();
    }

    /** Each is named by its short name, or all by their labels where that would be ambiguous. */
    private void addEach(List<Node> nodes, Function<Node, String> label, Function<Node, String> shortName) {
        List<Node> students = nodes.stream().filter(Roster::mayBeAStudent).toList();
        boolean distinct = students.stream().map(shortName).distinct().count() == students.size();
        for (Node node : nodes) {
            if (!mayBeAStudent(node)) {
                skipped.add(label.apply(node));
                continue;
            }
            Optional<PlatformFolder> download = downloadIn(node);
            if (download.isPresent()) {
                add(download.get(), other -> label.apply(node) + "/" + other.name());
            } else {
                var student = new Student((distinct ? shortName : label).apply(node), "", false);
                uploads.add(new Upload(Platform.NONE, student, node instanceof Node.Folder ? "" : node.name(), node));
            }
        }
    }

    /** Empty if it is one student's. It is also empty for a zip that cannot be opened, whose row will say why. */
    private Optional<PlatformFolder> downloadIn(Node node) {
        try {
            if (node instanceof Node.Folder folder) {
                return PlatformFolder.among(withoutWrapper(folder.children()), 2);
            }
            if (!(node instanceof Node.File file && node.isZip() && file.canOpenWithin(Limits.ZIP_BYTES))) {
                return Optional.empty();
            }
            Zip zip = Zip.open(file, file.name(), Limits.ENTRIES, encoding);
            Optional<PlatformFolder> download = downloadIn(zip.root());
            download.ifPresentOrElse(unused -> zips.add(zip), zip::close);
            return download;
        } catch (IOException | RejectedException e) {
            return Optional.empty();
        }
    }

    private void add(PlatformFolder download, Function<Node, String> label) {
        uploads.addAll(download.uploads());
        download.others().stream().map(label).forEach(skipped::add);
    }

    /** Every student's folder may be called {@code work}, so the folder around it has the name. */
    private static String owner(Path given, Node node) {
        Path path = given.toAbsolutePath().normalize();
        String name = withoutExtension(String.valueOf(path.getFileName()), node);
        Path parent = path.getParent();
        return name.equals("work") && parent != null && parent.getFileName() != null
                ? parent.getFileName().toString()
                : name;
    }

    private static String withoutExtension(String name, Node node) {
        return node instanceof Node.File ? name.replaceFirst("(?i)(\\.tar)?\\.\\w+$", "") : name;
    }
}
