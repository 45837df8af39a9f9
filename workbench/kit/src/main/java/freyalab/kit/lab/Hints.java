package freyalab.kit.lab;

import freyalab.kit.text.Language;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a lab's {@code hints.md}: under {@code ## rule-id}, a numbered question, idea and API. */
public final class Hints {
    public static final int LEVELS = 3;

    /** Chinese has no spaces between its words. */
    private static final Pattern BREAK_IN_CHINESE = Pattern.compile("(?<=\\P{ASCII})\\s*\\n\\s*(?=\\P{ASCII})");

    private Hints() {}

    /** By rule id, gentlest first, in the current language. What has no translation stays English. */
    public static Map<String, List<String>> of(Lab<?> lab) {
        Map<String, List<String>> hints = english(lab);
        if (Language.current() == Language.CHINESE) {
            hints.putAll(chinese(lab));
        }
        return hints;
    }

    public static Map<String, List<String>> english(Lab<?> lab) {
        return parse(read(lab, "hints.md"));
    }

    public static Map<String, List<String>> chinese(Lab<?> lab) {
        return parse(BREAK_IN_CHINESE.matcher(read(lab, "hints.zh-CN.md")).replaceAll(""));
    }

    private static String read(Lab<?> lab, String fileName) {
        return CourseFiles.find(lab.naive().type(), fileName)
                .map(CourseFiles::read)
                .orElse("");
    }

    private static Map<String, List<String>> parse(String markdown) {
        String[] sections = markdown.split("(?m)^## ");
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
