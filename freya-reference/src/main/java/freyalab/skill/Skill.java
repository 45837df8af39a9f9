package freyalab.skill;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * One skill, from {@code NAME.md} (Freya's layout) or {@code NAME/SKILL.md} (Agent Skills).
 *
 * @param folder holds the files that its text refers to; only the second layout has one
 * @param offered false if its author does not want a model to choose it
 */
record Skill(String name, String description, String body, Path file, Optional<Path> folder, boolean offered) {
    private static final int MAX_NAME = 64;

    /** Agent Skills allows 1,024 characters. Some published skills have more, and other agents load them. */
    private static final int MAX_DESCRIPTION = 4096;

    /**
     * @param path from the skills' folder, with {@code /} between its names
     * @throws IOException naming the file, the line and the cause, if the text is no skill
     */
    static Skill parse(Path root, String path, String text) throws IOException {
        Path file = root.resolve(path);
        var head = FrontMatter.parse(file, text);
        boolean hasFolder = path.contains("/");
        String placeName = path.substring(0, hasFolder ? path.indexOf('/') : path.lastIndexOf('.'));

        // In Freya's layout, id is what the model calls a skill, and name is a title for people.
        boolean byId = !hasFolder && head.text("id").isPresent();
        String nameField = byId ? "id" : "name";
        String name = head.text(nameField).orElse(placeName);
        if (length(name) > MAX_NAME) {
            throw head.wrong(nameField, "the name has more than " + MAX_NAME + " characters");
        }

        Optional<String> title = byId ? head.text("name") : Optional.empty();
        String description = head.text("description")
                .or(() -> title)
                .orElseThrow(() -> head.wrong("description", "it needs a description, which says when to use it"));
        if (length(description) > MAX_DESCRIPTION) {
            throw head.wrong("description", "the description has more than " + MAX_DESCRIPTION + " characters");
        }

        boolean offered = !head.isTrue("disable-model-invocation");
        Optional<Path> folder = hasFolder ? Optional.of(root.resolve(placeName)) : Optional.empty();
        return new Skill(name, description, head.body(), file, folder, offered);
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
