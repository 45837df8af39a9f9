package freyalab.kit.audit;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import freyalab.cli.Names;
import freyalab.config.Endpoint.Protocol;
import freyalab.kit.agent.PartVersions;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The scenarios point to the right labs: the agent with a lab's naive part fails them. */
class NaivePartsIT {
    private static final Map<String, String> FAILS = Map.ofEntries(
            entry("stable-prefix", "stable-prefix"),
            entry("stateless-history", "history tool-result every-result"),
            entry("error-triage", "bad-key no-credit bad-request"),
            entry("fallback-chain", "retry-after-text"),
            entry("request-shaping", "unknown-parameters"),
            entry("retry-backoff", "rate-limit overloaded"),
            entry("step-limit", "output-limit endless-loop"),
            entry("tool-arguments", "malformed-arguments"),
            entry("call-assembly", "interleaved-calls"),
            entry("vendor-switch", "invalid-tool-name"),
            entry("poisoned-history", "refused-prompt"),
            entry("sse-parser", "split-lines glued-events no-space"),
            entry("thought-filter", "split-tags"),
            entry("dual-pipe", "reasoning-field"));

    /**
     * The history repair mends the naive cut before a server sees it. The naive summary loop never gives its thread
     * back, so {@code AuditIT} tries it in a process.
     */
    private static final List<String> NOT_TRIED_HERE = List.of("safe-cut", "summary-loop");

    @Test
    void eachScenarioNamesALabAndEachReplaceableOneIsTriedHere() {
        List<String> labs =
                Scenarios.all().stream().map(Scenario::lab).distinct().toList();

        assertThat(Course.labs()).extracting(Lab::id).containsAll(labs);
        assertThat(PartVersions.replaceable())
                .filteredOn(lab -> labs.contains(lab.id()) && !NOT_TRIED_HERE.contains(lab.name()))
                .extracting(Lab::name)
                .containsExactlyInAnyOrderElementsOf(FAILS.keySet());
    }

    @TestFactory
    Stream<DynamicTest> aNaivePartFailsItsLabsScenarios() {
        return FAILS.keySet().stream()
                .sorted()
                .map(name -> dynamicTest(name, () -> {
                    Lab<?> lab = Names.labs(name).get(0);
                    String[] ids = FAILS.get(name).split(" ");

                    assertThat(audit(Protocol.OPENAI, naive(lab)).only(ids).run())
                            .hasSameSizeAs(ids)
                            .allSatisfy(finding -> {
                                assertThat(finding.verdict())
                                        .as(finding.detail())
                                        .isEqualTo(Verdict.FAIL);
                                assertThat(finding.scenario().lab()).isEqualTo(lab.id());
                            });
                }));
    }

    @Test
    void theReferencePassesOnAnthropicsProtocolToo() {
        assertThat(audit(Protocol.ANTHROPIC, PartVersions.REFERENCE).anthropic().run())
                .filteredOn(finding -> finding.verdict() != Verdict.PASS)
                .extracting(finding -> finding.scenario().id() + ": " + finding.detail())
                .containsExactly("interleaved-calls: Anthropic sends one call after the other.");
    }

    private static <S> PartVersions naive(Lab<S> lab) {
        return PartVersions.REFERENCE.with(lab, lab.naive());
    }

    private static AgentAudit audit(Protocol protocol, PartVersions versions) {
        return AgentAudit.of(baseUrl -> new ReferenceAgent(baseUrl, protocol, versions))
                .tool("add", "{\"a\":2,\"b\":3}");
    }
}
