package freyalab.cli.learn;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Names;
import freyalab.cli.Style;
import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import freyalab.kit.lab.Version.Role;
import freyalab.kit.proof.Proof;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "prove", description = "Run every version of a lab against every rule.")
final class ProveCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "LAB", description = "A lab or a chapter (default: all).")
    String name = "";

    @Option(names = "--json", description = "Print the matrix as data.")
    boolean json;

    @Option(names = "--seed", paramLabel = "N", description = "Draw other inputs.")
    long seed = ContractRunner.DEFAULT_SEED;

    record Matrix(String id, List<String> tests, List<Column> versions) {}

    record Column(String name, String role, List<String> failed) {}

    @Override
    public Integer call() {
        List<Lab<?>> labs = name.isEmpty() ? Course.labs() : Names.labs(name);
        var proofs = new ArrayList<Proof>();
        for (Lab<?> lab : labs) {
            Proof proof = Proof.of(lab, seed);
            proofs.add(proof);
            if (!json) {
                print(proof);
            }
            proof.problems().forEach(problem -> System.err.println(Text.plain(lab.id() + ": " + problem)));
        }
        long proven =
                proofs.stream().filter(proof -> proof.problems().isEmpty()).count();
        System.out.println(
                json
                        ? Json.MAPPER.writeValueAsString(
                                proofs.stream().map(ProveCommand::matrix).toList())
                        : tr("%d of %d labs proven.", proven, labs.size()));
        return proven == labs.size() ? 0 : 1;
    }

    private static void print(Proof proof) {
        var headings = new ArrayList<>(List.of(tr("rule")));
        var legend = new Table();
        for (Proof.Run run : proof.runs()) {
            Version<?> version = run.version();
            // With the names of up to a dozen classes as headings, the table would not fit a terminal.
            boolean numbered = version.role() == Role.NEAR_MISS || version.role() == Role.ALTERNATIVE;
            String heading = numbered ? String.valueOf(headings.size() - 1) : nameOf(version.role());
            headings.add(heading);
            if (numbered) {
                legend.row(heading, nameOf(version.role()), version.name());
            }
        }
        var table = new Table().row(headings);
        for (Rule rule : proof.rules()) {
            var row = new ArrayList<>(List.of(rule.stretch() ? tr("%s (stretch)", rule.id()) : rule.id()));
            proof.runs().forEach(run -> row.add(cell(run, rule)));
            table.row(row);
        }
        String heading = proof.problems().isEmpty()
                ? proof.summary()
                : tr("%s is NOT proven", proof.lab().id());
        System.out.println(Style.BOLD.of(heading));
        System.out.println(table.toString().replace(tr("FAIL"), Style.RED.of(tr("FAIL"))));
        System.out.println(legend.toString().indent(2));
    }

    private static String nameOf(Role role) {
        return switch (role) {
            case NAIVE -> tr("naive");
            case NEAR_MISS -> tr("near-miss");
            case ALTERNATIVE -> tr("alternative");
            case REFERENCE -> tr("reference");
            case MINE, STUB -> role.id();
        };
    }

    private static String cell(Proof.Run run, Rule rule) {
        if (run.failed().contains(rule.id())) {
            return tr("FAIL");
        }
        boolean passed = run.results().stream()
                .anyMatch(result -> result.rule().equals(rule) && result.status() == RuleResult.Status.PASSED);
        return passed ? tr("pass") : tr("not run here");
    }

    private static Matrix matrix(Proof proof) {
        return new Matrix(
                proof.lab().id(),
                proof.rules().stream().map(Rule::id).toList(),
                proof.runs().stream()
                        .map(run -> new Column(
                                run.version().name(), run.version().role().id(), run.failed()))
                        .toList());
    }
}
