package freyalab.cli.audit;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.Names;
import freyalab.cli.share.PageFile;
import freyalab.kit.audit.Audit;
import freyalab.kit.audit.AuditSettings;
import freyalab.kit.audit.Finding;
import freyalab.kit.audit.NotConnectedException;
import freyalab.kit.audit.Scenario;
import freyalab.kit.audit.Scenarios;
import freyalab.kit.text.Language;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import freyalab.support.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "audit",
        description = "Run the course's faults against your own agent, in any language.",
        sortOptions = false)
public final class AuditCommand implements Callable<Integer> {
    @Mixin
    AgentFlags agent = new AgentFlags();

    @Option(
            names = "--only",
            paramLabel = "ID",
            split = ",",
            description = "Run only this scenario, or those of this lab. May be repeated.")
    List<String> only = new ArrayList<>();

    @Option(names = "--json", description = "Print the verdicts as JSON, in English.")
    boolean json;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write JUnit XML.")
    Optional<Path> junit = Optional.empty();

    @Option(names = "--html", paramLabel = "FILE", description = "Also write one page, with the bytes of each failure.")
    Optional<Path> html = Optional.empty();

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "An earlier output of --json. Only a fault that it does not have gives exit code 1.")
    Optional<Path> baselineFile = Optional.empty();

    @Parameters(
            paramLabel = "COMMAND",
            arity = "1..*",
            description = "After --, what starts your agent. It reads one prompt a line, and prints the answers.")
    List<String> command = new ArrayList<>();

    /** Otherwise, with no {@code --}, the agent's own {@code --seed} would be taken from it. */
    @Spec
    void leaveTheAgentsFlagsAlone(CommandSpec spec) {
        spec.parser().stopAtPositional(true);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (json) {
            Language.ENGLISH.use();
        }
        AuditSettings settings = agent.settings();
        List<Scenario> scenarios = chosen();
        Baseline baseline = baselineFile.map(AuditCommand::baseline).orElse(Baseline.NONE);
        junit.ifPresent(AuditCommand::requireXmlFile);
        Optional<PageFile> page = html.map(PageFile::new);
        var environment = new AgentEnvironment(System.getenv(), agent.keepEnv, settings.protocol());

        var results = new Results(
                run(scenarios, settings, environment),
                baseline,
                new Repeat(settings.seed(), agent.asTyped(), command),
                environment.withoutKeys());
        if (json) {
            System.out.println(MachineReports.json(results));
        } else {
            TerminalReport.print(results);
        }
        junit.ifPresent(
                file -> AtomicFile.write(file, MachineReports.junit(results).toXml()));
        page.ifPresent(file -> file.write(new AuditPage(results).page(), environment.keys()));
        return results.newFaults().isEmpty() ? 0 : 1;
    }

    private List<Finding> run(List<Scenario> scenarios, AuditSettings settings, AgentEnvironment environment)
            throws IOException, InterruptedException {
        System.err.println(tr("Asking your agent one plain question. The replies are scripted."));
        try (var launcher = new CommandLauncher(command, environment, settings.protocol())) {
            Audit audit = Audit.connect(launcher, settings);
            if (only.isEmpty()) {
                System.err.println(tr(
                        "Running all scenarios. Those with a silent server take up to %d s.",
                        settings.longestSilence().toSeconds()));
            }
            var done = new AtomicInteger();
            return audit.run(
                    scenarios,
                    finding -> System.err.println(Text.format(
                            "[%2d/%d] %s  %s",
                            done.incrementAndGet(),
                            scenarios.size(),
                            TerminalReport.verdict(finding.verdict()),
                            finding.scenario().id())));
        } catch (NotConnectedException e) {
            throw new UsageException(ConnectionHelp.of(e, settings.protocol(), environment));
        }
    }

    private List<Scenario> chosen() {
        List<String> names = only.stream()
                .map(name -> Names.pick("scenario", name.strip(), Scenarios.names(), known -> known))
                .toList();
        return names.isEmpty() ? Scenarios.all() : Scenarios.named(names);
    }

    private static Baseline baseline(Path file) {
        Baseline baseline = Baseline.read(file);
        List<String> ids = Scenarios.all().stream().map(Scenario::id).toList();
        baseline.failed().stream()
                .filter(id -> !ids.contains(id))
                .sorted()
                .forEach(id -> System.err.println(
                        tr("The baseline names a scenario that does not exist: %s", Text.quote(Text.shorten(id, 80)))));
        return baseline;
    }

    /** Otherwise {@code --junit agent.py} would replace the agent. */
    private static void requireXmlFile(Path file) {
        if (!file.toString().matches("(?is).*\\.xml") || Files.isDirectory(file)) {
            throw new UsageException(tr("--junit needs a file whose name ends in .xml, not %s", file));
        }
    }
}
