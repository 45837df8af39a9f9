package freyalab.kit.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each mistake is found, and no right design is blamed. The audits mostly wait, so they all run at once. */
class ScenariosIT {
    private static final Executor OWN_THREAD = task -> new Thread(task).start();

    @Test
    void everyScenarioIsFailedBySomeAgent() {
        Set<String> caught = Stream.of(Trait.values())
                .flatMap(trait -> trait.caughtBy.stream())
                .collect(Collectors.toSet());

        assertThat(Scenarios.all()).extracting(Scenario::id).containsExactlyInAnyOrderElementsOf(caught);
    }

    @TestFactory
    List<DynamicTest> audits() {
        return Stream.concat(noRightDesignFails().stream(), eachMistakeFailsItsScenarios().stream())
                .toList();
    }

    private static List<DynamicTest> eachMistakeFailsItsScenarios() {
        return Stream.of(Trait.values())
                .filter(trait -> !trait.caughtBy.isEmpty())
                .map(mistake -> {
                    var verdicts = start(audit(Set.of(mistake)).only(mistake.caughtBy.toArray(String[]::new)));
                    return dynamicTest(
                            mistake.name(),
                            () -> assertThat(verdicts.join())
                                    .hasSameSizeAs(mistake.caughtBy)
                                    .allSatisfy(
                                            (id, verdict) -> assertThat(verdict).startsWith("fail")));
                })
                .toList();
    }

    private static List<DynamicTest> noRightDesignFails() {
        return Stream.of(
                        Set.<Trait>of(),
                        Set.of(Trait.NEVER_RETRIES, Trait.WARNS_WITH_A_SIGN, Trait.WRAPS_PIECES_IN_JSON),
                        Set.of(Trait.SHOWS_WHOLE_ANSWERS, Trait.FALLS_BACK, Trait.COUNTS_TOKENS_FIRST),
                        Set.of(Trait.SAYS_THAT_IT_STARTS_AGAIN, Trait.ASKS_FOR_A_TITLE),
                        Set.of(Trait.DOES_NOT_STREAM))
                .map(design -> {
                    var verdicts = start(audit(design));
                    String allowed = design.contains(Trait.DOES_NOT_STREAM)
                            ? "pass.*|skip: It does not ask for a stream\\."
                            : "pass.*";
                    return dynamicTest(
                            "traits " + design,
                            () -> assertThat(verdicts.join())
                                    .hasSameSizeAs(Scenarios.all())
                                    .allSatisfy(
                                            (id, verdict) -> assertThat(verdict).matches(allowed)));
                })
                .toList();
    }

    private static AgentAudit audit(Set<Trait> traits) {
        return AgentAudit.of(baseUrl -> new SmallAgent(baseUrl, traits))
                .tool("add", "{\"a\":2,\"b\":3}")
                .agentTimeout(SmallClient.TIMEOUT);
    }

    private static CompletableFuture<Map<String, String>> start(AgentAudit audit) {
        return CompletableFuture.supplyAsync(
                () -> audit.run().stream()
                        .collect(Collectors.toMap(
                                finding -> finding.scenario().id(),
                                finding -> finding.verdict().id() + ": " + finding.detail())),
                OWN_THREAD);
    }
}
