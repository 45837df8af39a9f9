package freyalab.kit.lab;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the labs and experiments on the class path, so that no list of them is kept by hand. */
public final class Course {
    private static final Pattern LAB = Pattern.compile("chapters/[^/]+/src/main/java/(.+Lab)\\.java");
    private static final Pattern EXPERIMENT = Pattern.compile("chapters/[^/]+/(\\w+)\\.java");

    private Course() {}

    /** In the course's order. */
    public static List<Lab<?>> labs() {
        List<Lab<?>> labs = find(LAB, path -> declaredIn(path.replace('/', '.')));
        labs.sort(Comparator.<Lab<?>, String>comparing(Lab::chapter).thenComparing(Lab::number));
        return labs;
    }

    /** Their class names, by chapter. */
    public static List<String> experiments() {
        return find(EXPERIMENT, name -> name);
    }

    /** The path of the lesson that teaches the lab, such as {@code chapters/ch08-streaming/README.md}. */
    public static String lesson(Lab<?> lab) {
        String hints = CourseFiles.beside(lab.naive().type(), "hints.md");
        return hints.substring(0, hints.indexOf("src/")) + "README.md";
    }

    /** The lab that a {@code *Lab} class declares. */
    public static Lab<?> declaredIn(String className) {
        try {
            return (Lab<?>) Class.forName(className).getField("LAB").get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(className + " must declare a public constant LAB", e);
        }
    }

    private static <T> List<T> find(Pattern pattern, Function<String, T> load) {
        var found = new ArrayList<T>();
        for (String path : CourseFiles.paths()) {
            Matcher match = pattern.matcher(path);
            if (match.matches()) {
                found.add(load.apply(match.group(1)));
            }
        }
        return found;
    }
}
