package freyalab.kit.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.lab.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Here and not in the kit, because it needs every chapter. */
class RecorderIT {
    private record Run(RuleResult result, Recording recording) {}

    @TestFactory
    Stream<DynamicTest> eachNaiveVersionDiffersFromTheReferenceOnTheSameCalls() {
        return forEachLab(lab -> {
            Rule rule = ContractRunner.rules(lab).stream()
                    .filter(each -> lab.symptoms().containsKey(each.id()))
                    .findFirst()
                    .orElseThrow();
            Run naive = run(lab, lab.naive(), rule, Selection.LAST_CASE);
            Run reference = run(lab, lab.reference(), rule, naive.recording().place());

            assertThat(naive.result().message()).contains(lab.symptoms().get(rule.id()));
            assertThat(reference.result().status()).isEqualTo(Status.PASSED);
            int shared = reference.recording().steps().size();
            assertThat(reference.recording().events()).hasSizeGreaterThan(1);
            assertThat(texts(naive.recording().events(0, shared)))
                    .isNotEmpty()
                    .isNotEqualTo(texts(reference.recording().events()))
                    .noneMatch(
                            text -> text.matches("(?s).*(\\$\\$Lambda|\\w@[0-9a-f]{6}|junit-?\\d|cannot be shown).*"));
        });
    }

    @TestFactory
    Stream<DynamicTest> theReferencePassesWhileRecordedAndDoesNotDifferFromItself() {
        return forEachLab(lab -> {
            for (Rule rule : ContractRunner.rules(lab)) {
                Run first = run(lab, lab.reference(), rule, Selection.LAST_CASE);
                assertThat(first.result().status()).as("%s", first.result()).isEqualTo(Status.PASSED);
                if (!first.recording().limits().contains(Recording.Limit.THREADS)) {
                    Run second =
                            run(lab, lab.reference(), rule, first.recording().place());
                    assertThat(texts(second.recording().events()))
                            .as(rule.id())
                            .isEqualTo(texts(first.recording().events()));
                }
            }
        });
    }

    @Test
    void theReferenceGetsTheSmallestInputThatTheSearchFound() {
        Lab<?> lab = lab("utf8-decoder");
        Rule rule = rule(lab, "any-stream");
        Run naive = run(lab, lab.naive(), rule, Selection.LAST_CASE);
        Recording reference =
                run(lab, lab.reference(), rule, naive.recording().place()).recording();

        assertThat(naive.recording().place().searchInput()).isNotNull();
        assertThat(reference.place()).isEqualTo(naive.recording().place());
        Event last = naive.recording().events().get(naive.recording().events().size() - 1);
        assertThat(naive.result().message())
                .contains("returned "
                        + last.fields().get(last.fields().size() - 1).text());
        assertThat(reference.limits()).isEmpty();
    }

    @Test
    void aCaseWithARestartIsRecordedFromItsBeginning() {
        Lab<?> lab = lab("torn-write");
        Run naive = run(lab, lab.naive(), rule(lab, "crash-anywhere"), Selection.LAST_CASE);

        assertThat(naive.recording().events())
                .extracting(Event::title)
                .startsWith("new Log")
                .containsSubsequence("Log.append()", "new Log#2", "Log#2.recover()");
    }

    private static Stream<DynamicTest> forEachLab(Consumer<Lab<?>> check) {
        return Course.labs().stream().map(lab -> dynamicTest(lab.id(), () -> check.accept(lab)));
    }

    private static Run run(Lab<?> lab, Version<?> version, Rule rule, Selection selection) {
        var recorder = new Recorder(lab, selection);
        var results = new ArrayList<RuleResult>();
        recorder.run(version, ContractRunner.DEFAULT_SEED, rule, results::add);
        return new Run(results.get(0), Recording.fromJson(recorder.recording().toJson()));
    }

    /** What a page compares. */
    private static List<String> texts(List<Event> events) {
        return events.stream()
                .map(event -> event.title() + (event.kind() == Event.Kind.CUT ? "" : event.fields()))
                .toList();
    }

    private static Lab<?> lab(String name) {
        return Course.labs().stream()
                .filter(lab -> lab.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static Rule rule(Lab<?> lab, String id) {
        return ContractRunner.rules(lab).stream()
                .filter(rule -> rule.id().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
