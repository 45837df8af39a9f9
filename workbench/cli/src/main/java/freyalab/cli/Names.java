package freyalab.cli;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jline.utils.Levenshtein;

/** Finds what a user named, in any letter case, and answers a typo with a suggestion. */
public final class Names {
    private static final int LONGEST_NAME = 80;

    private Names() {}

    /** @param kind command, experiment, scenario or action */
    public static <T> T pick(String kind, String name, List<T> choices, Function<T, String> nameOf) {
        for (T choice : choices) {
            if (nameOf.apply(choice).equalsIgnoreCase(name)) {
                return choice;
            }
        }
        throw unknown(kind, name, choices.stream().map(nameOf).toList());
    }

    /** The lab with this id or name, or all labs of this chapter. Never empty. */
    public static List<Lab<?>> labs(String name) {
        List<Lab<?>> labs = Course.labs();
        // A shell completes a chapter to its folder, such as chapters/ch08-streaming/.
        String wanted = name.toLowerCase(Locale.ROOT).replaceFirst("^(?:chapters/)?(ch\\d\\d)(?:-[\\w-]+)?/?$", "$1");
        List<Lab<?>> named = labs.stream()
                .filter(lab -> namesOf(lab).anyMatch(wanted::equals))
                .toList();
        if (named.isEmpty()) {
            throw unknown(
                    "lab",
                    name,
                    labs.stream().flatMap(Names::namesOf).distinct().toList());
        }
        return named;
    }

    private static Stream<String> namesOf(Lab<?> lab) {
        return Stream.of(lab.name(), lab.chapter(), lab.id());
    }

    private static UsageException unknown(String kind, String name, List<String> names) {
        String shown = Text.shorten(name, LONGEST_NAME);
        String typed = shown.toLowerCase(Locale.ROOT);
        Function<String, Integer> distance = known -> Levenshtein.distance(typed, known.toLowerCase(Locale.ROOT));
        String advice = names.stream()
                .filter(known -> distance.apply(known) <= Math.max(2, known.length() / 3)
                        || (typed.length() > 2 && known.toLowerCase(Locale.ROOT).contains(typed)))
                .min(Comparator.comparing(distance))
                .map(known -> tr("Did you mean %s?", known))
                .orElse(tr(
                        "Choose from: %s",
                        String.join(
                                ", ",
                                names.stream().filter(n -> !n.contains("/")).toList())));
        return new UsageException(noSuch(kind, Text.quote(shown)) + " " + advice);
    }

    private static String noSuch(String kind, String name) {
        return switch (kind) {
            case "lab" -> tr("there is no lab %s.", name);
            case "command" -> tr("there is no command %s.", name);
            case "experiment" -> tr("there is no experiment %s.", name);
            case "scenario" -> tr("there is no scenario %s.", name);
            case "action" -> tr("there is no action %s.", name);
            default -> throw new IllegalArgumentException("no message for an unknown " + kind);
        };
    }
}
