package freyalab.cli.download;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Moodle names a folder {@code Student One_12_assignsubmission_file}, before version 4.1 with one more {@code _}. With
 * folders turned off, the file's name follows. The default group has no id.
 */
final class MoodleNames {
    private static final Pattern NAME = Pattern.compile(
            "(?s)(?<name>.*?)(?:_(?<id>\\d++))?_{1,2}assignsubmission_[a-z0-9]++(?:_(?<file>.*)|\\.zip)?");

    private MoodleNames() {}

    /** The nodes that have such a name. */
    static List<Upload> uploads(List<Node> nodes) {
        var uploads = new ArrayList<Upload>();
        for (Node node : nodes) {
            Matcher match = NAME.matcher(node.name());
            if (match.matches()) {
                var student =
                        new Student(match.group("name"), Objects.requireNonNullElse(match.group("id"), ""), false);
                String name =
                        node instanceof Node.Folder ? "" : Objects.requireNonNullElse(match.group("file"), node.name());
                uploads.add(new Upload(Platform.MOODLE, student, name, node));
            }
        }
        return uploads;
    }
}
