package freyalab.cli.course;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Names;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.UsageException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags with which a teacher chooses what a course has. */
final class HandoutOptions {
    private static final String ALL = "all";

    @Option(
            names = "--lab",
            split = "[,，]",
            splitSynopsisLabel = ",",
            paramLabel = "LAB",
            description = "The course's labs or chapters, in the order in which to do them; or all.")
    @Nullable
    List<String> names;

    @Option(names = "--no-solutions", description = "Leave out the source of the solutions and the near misses.")
    boolean withoutSolutions;

    @Option(names = "--solutions", description = "Put that source back.")
    boolean withSolutions;

    /** What no flag chooses stays as it is in {@code before}. */
    Handout applyTo(Handout before) {
        if (withSolutions && withoutSolutions) {
            throw new UsageException(tr("give --solutions or --no-solutions, not both"));
        }
        boolean solutions = withSolutions || (before.solutions() && !withoutSolutions);
        if (solutions && !Handout.ofThisJar().solutions()) {
            throw new UsageException(tr("this jar was handed out without solutions, so it cannot put them back"));
        }
        return new Handout(names == null ? requireKnown(before.chosen()) : idsOf(names), solutions);
    }

    /** The same flags, for another process. */
    List<String> arguments() {
        var arguments = new ArrayList<String>();
        if (names != null) {
            arguments.add("--lab=" + String.join(",", names));
        }
        if (withoutSolutions) {
            arguments.add("--no-solutions");
        }
        if (withSolutions) {
            arguments.add("--solutions");
        }
        return arguments;
    }

    private static List<String> idsOf(List<String> names) {
        if (names.stream().allMatch(String::isBlank)) {
            throw new UsageException(tr("--lab names no lab; write --lab all for the whole course"));
        }
        if (names.size() == 1 && names.get(0).equalsIgnoreCase(ALL)) {
            return List.of();
        }
        return names.stream()
                .flatMap(name -> Names.labs(name.strip()).stream())
                .map(Lab::id)
                .distinct()
                .toList();
    }

    private static List<String> requireKnown(List<String> ids) {
        List<String> known = Course.labs().stream().map(Lab::id).toList();
        for (String id : ids) {
            if (!known.contains(id)) {
                throw new UsageException(tr(
                        "this version has no lab %s; choose the labs again with --lab. They were: %s",
                        id, String.join(",", ids)));
            }
        }
        return ids;
    }
}
