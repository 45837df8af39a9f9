package freyalab.kit.audit;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import java.util.List;
import java.util.stream.Stream;

public final class Scenarios {
    private Scenarios() {}

    /** In the order of the report, with their texts in the current language. */
    public static List<Scenario> all() {
        return Stream.of(
                        ByteScenarios.all(),
                        ThoughtScenarios.all(),
                        UnfinishedReplyScenarios.all(),
                        ErrorScenarios.all(),
                        HistoryScenarios.all(),
                        ToolScenarios.all())
                .flatMap(List::stream)
                .toList();
    }

    /** The ids of the scenarios, and the names of their labs. */
    public static List<String> names() {
        List<Scenario> all = all();
        return Stream.concat(all.stream().map(Scenario::id), all.stream().flatMap(Scenario::names))
                .distinct()
                .toList();
    }

    /** @throws UsageException unless each is one of {@link #names} */
    public static List<Scenario> named(List<String> wanted) {
        List<String> known = names();
        for (String name : wanted) {
            if (!known.contains(name)) {
                throw new UsageException(tr("there is no scenario %s", Text.quote(name)));
            }
        }
        return all().stream()
                .filter(scenario -> scenario.names().anyMatch(wanted::contains))
                .toList();
    }
}
