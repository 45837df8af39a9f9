package freyalab.mutation;

import freyalab.cli.Names;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import freyalab.support.FreyaException;
import freyalab.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Mutates the named labs or chapters, or all. It exits with 1 if a survivor has no explanation, or the reverse. */
final class Main {
    private static final Path MODULE = Path.of("workbench", "mutation");

    private Main() {}

    public static void main(String[] names) throws IOException, InterruptedException {
        try {
            List<Lab<?>> labs = names.length == 0
                    ? Course.labs()
                    : Arrays.stream(names)
                            .flatMap(name -> Names.labs(name).stream())
                            .toList();
            System.exit(mutate(labs) ? 0 : 1);
        } catch (FreyaException e) {
            System.err.println("mutate: " + e.getMessage());
            System.exit(2);
        }
    }

    private static boolean mutate(List<Lab<?>> labs) throws IOException, InterruptedException {
        var pit = new Pit(MODULE.resolve("target").resolve("pit"));
        var all = new ArrayList<Mutant>();
        boolean explained = true;
        for (Lab<?> lab : labs) {
            Path file = MODULE.resolve("survivors").resolve(lab.name() + ".json");
            List<Explanation> explanations = Explanation.readAll(file);
            List<Mutant> mutants = pit.mutate(lab);
            List<String> problems = problems(mutants, explanations, file);
            System.out.println(score(lab.id(), mutants));
            problems.forEach(problem -> System.out.println(problem.indent(2).stripTrailing()));
            all.addAll(mutants);
            explained &= problems.isEmpty();
        }
        System.out.println(score("in all", all));
        return explained;
    }

    static List<String> problems(List<Mutant> mutants, List<Explanation> explanations, Path file) {
        var problems = new ArrayList<String>();
        for (Mutant mutant : mutants) {
            if (!mutant.killed() && explanations.stream().noneMatch(each -> each.explains(mutant))) {
                problems.add("A mutant of line " + mutant.lineNumber() + " survived. Close the gap, or explain it in "
                        + file + ":\n  "
                        + Json.MAPPER.writeValueAsString(new Explanation(mutant.line(), mutant.change(), "")));
            }
        }
        for (Explanation explanation : explanations) {
            if (mutants.stream().noneMatch(explanation::explains)) {
                problems.add("This entry of " + file + " explains no survivor:\n  "
                        + Json.MAPPER.writeValueAsString(explanation));
            }
        }
        return problems;
    }

    private static String score(String name, List<Mutant> mutants) {
        long killed = mutants.stream().filter(Mutant::killed).count();
        return Text.format(
                "%-24s %4d of %4d killed  %5.1f %%", name, killed, mutants.size(), 100.0 * killed / mutants.size());
    }
}
