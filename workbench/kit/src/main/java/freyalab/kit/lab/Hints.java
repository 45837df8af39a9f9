package freyalab.kit.lab;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a lab's {@code hints.md}: under {@code ## rule-id}, a numbered question, idea and API. */
public final class Hints {
    public static final int LEVELS = 3;

    private Hints() {}

    /** By rule id, gentlest first. */
    public static Map<String, List<String>> of(Lab<?> lab) {
        String[] sections = CourseFiles.read(CourseFiles.beside(lab.naive().type(), "hints.md"))
                .split("(?m)^## ");
        var hints = new LinkedHashMap<String, List<String>>();
        for (int i = 1; i < sections.length; i++) {
            List<String> parts = Arrays.stream(sections[i].split("(?m)^\\d\\. "))
                    .map(part -> part.strip().replaceAll("\\s*\\n\\s*", " "))
                    .toList();
            hints.put(parts.get(0), parts.subList(1, parts.size()));
        }
        return hints;
    }
}
