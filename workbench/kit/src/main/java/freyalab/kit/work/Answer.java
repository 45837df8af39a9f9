package freyalab.kit.work;

import static freyalab.kit.text.Messages.tr;

import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A learner's code for one lab.
 *
 * @param source the text of the lab's own file
 * @param helpers the other files that it uses, named after the type that is used, such as {@code Tags.java}
 */
public record Answer(String source, SortedMap<String, String> helpers) implements Serializable {
    private static final int MAX_HELPERS = 50;

    public static Answer of(String source) {
        return new Answer(source, new TreeMap<>());
    }

    /**
     * Takes only the files that the source uses, directly or through another one. So a draft, a test or another lab's
     * file can lie beside it.
     *
     * @param filesBeside by file name; each may throw a {@link RejectedException}
     * @throws RejectedException if a file that it uses cannot be read, or exists in two versions
     */
    public static Answer of(String source, Map<String, Supplier<String>> filesBeside) {
        Map<String, List<Candidate>> declaring = byDeclaredType(filesBeside);
        var helpers = new TreeMap<String, String>();
        var declared = new HashSet<>(JavaText.topLevelTypes(source));
        var unread = new ArrayDeque<>(List.of(source));
        while (!unread.isEmpty()) {
            for (String token : JavaText.tokens(unread.remove())) {
                if (declaring.containsKey(token) && !declared.contains(token)) {
                    String text = onlyText(declaring.get(token));
                    declared.addAll(JavaText.topLevelTypes(text));
                    helpers.put(token + ".java", text);
                    unread.add(text);
                }
            }
            if (helpers.size() > MAX_HELPERS) {
                throw new RejectedException(tr("it uses more than %d helper files", MAX_HELPERS));
            }
        }
        return new Answer(source, helpers);
    }

    /** The file, and the helpers in its folder. */
    public static Answer read(Path file) {
        String source = LearnerSource.read(file);
        var beside = new HashMap<String, Supplier<String>>();
        File[] all = file.toAbsolutePath().toFile().getParentFile().listFiles();
        for (File other : Objects.requireNonNullElse(all, new File[0])) {
            // A name with a dot in front is an editor's lock file, or macOS's copy of the attributes.
            if (other.getName().toLowerCase(Locale.ROOT).matches("[^.].*\\.java")) {
                beside.put(other.getName(), () -> LearnerSource.read(other.toPath()));
            }
        }
        return of(source, beside);
    }

    /** The lab's own file first. */
    public List<String> sources() {
        return Stream.concat(Stream.of(source), helpers.values().stream()).toList();
    }

    /** All of its files as one text, which changes when any of them does. */
    public String text() {
        return String.join("", sources());
    }

    private record Candidate(String name, Supplier<String> text) {}

    private static Map<String, List<Candidate>> byDeclaredType(Map<String, Supplier<String>> files) {
        var declaring = new HashMap<String, List<Candidate>>();
        new TreeMap<>(files)
                .forEach((name, text) -> typesIn(name, text)
                        .forEach(type -> declaring
                                .computeIfAbsent(type, unused -> new ArrayList<>())
                                .add(new Candidate(name, text))));
        return declaring;
    }

    private static Set<String> typesIn(String name, Supplier<String> text) {
        try {
            return JavaText.topLevelTypes(text.get());
        } catch (RejectedException unreadable) {
            return Set.of(name.replaceFirst("(?s).*/", "").replaceFirst("(?s)\\P{javaJavaIdentifierPart}.*", ""));
        }
    }

    private static String onlyText(List<Candidate> candidates) {
        Candidate first = candidates.get(0);
        String text = first.text().get();
        for (Candidate other : candidates) {
            if (!JavaText.tokens(other.text().get()).equals(JavaText.tokens(text))) {
                throw new RejectedException(
                        tr("%s and %s declare the same helper class; keep one of them", first.name(), other.name()));
            }
        }
        return text;
    }
}
