package freyalab.cli.download;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Files and folders that a platform named.
 *
 * @param others what lay among them, and has no such name
 */
record PlatformFolder(List<Upload> uploads, List<Node> others) {
    /** Empty if the nodes are not a platform's download. */
    static Optional<PlatformFolder> among(List<Node> nodes, int minCanvasStudents) {
        PlatformFolder moodle = of(MoodleNames.uploads(nodes), nodes);
        if (!moodle.uploads.isEmpty()) {
            return Optional.of(moodle);
        }
        return Optional.of(of(CanvasNames.uploads(nodes), nodes)).filter(canvas -> canvas.isCanvas(minCanvasStudents));
    }

    private static PlatformFolder of(List<Upload> uploads, List<Node> nodes) {
        Set<Node> named = Collections.newSetFromMap(new IdentityHashMap<>());
        uploads.forEach(upload -> named.add(upload.node()));
        return new PlatformFolder(
                uploads, nodes.stream().filter(node -> !named.contains(node)).toList());
    }

    /** Other files have two numbers in their names too, such as {@code photo_2024_11_30.png}. */
    private boolean isCanvas(int minStudents) {
        Set<String> ids = uploads.stream().map(upload -> upload.student().id()).collect(toSet());
        Set<List<String>> students = uploads.stream()
                .map(upload -> List.of(upload.student().name(), upload.student().id()))
                .collect(toSet());
        long work = uploads.stream()
                .map(Upload::node)
                .filter(node -> !(node instanceof Node.Folder) && (mayBeWork(node) || isText(node)))
                .count();
        long otherWork = others.stream().filter(PlatformFolder::mayBeWork).count();
        // In hw_1_2026001_name.zip and hw_1_2026002_name.zip, "1" is the homework and not one student.
        boolean onePrefix = ids.size() == 1
                && uploads.stream().filter(upload -> upload.node().isZip()).count() > 1;
        return !onePrefix
                && ids.size() >= minStudents
                && ids.size() == students.size()
                && work >= Math.max(1, otherWork);
    }

    private static boolean mayBeWork(Node node) {
        return node instanceof Node.Folder
                || node.isZip()
                || node.isOtherArchive()
                || node.extension().equals("java");
    }

    private static boolean isText(Node node) {
        return List.of("html", "txt", "docx", "pdf").contains(node.extension());
    }
}
