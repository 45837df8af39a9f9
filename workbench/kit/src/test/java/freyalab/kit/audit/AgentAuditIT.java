package freyalab.kit.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

class AgentAuditIT {
    /** Maven does not run a nested class by itself. */
    static class UsersTest {
        @RegisterExtension
        static final AgentAudit AUDIT = AgentAudit.of(
                        baseUrl -> new SmallAgent(baseUrl, Set.of(Trait.NEEDS_THE_SPACE, Trait.IGNORES_LENGTH)))
                .only("glued-events", "no-space", "output-limit", "tool-result")
                .known("output-limit", "glued-events")
                .seed(7);

        @TestTemplate
        void survives(AuditResult result) {
            result.assertPassed();
        }
    }

    @Test
    void eachScenarioIsATestThatPassesFailsOrIsSkipped() {
        var results = new LinkedHashMap<String, TestExecutionResult>();
        var listener = new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.isTest()) {
                    results.put(test.getDisplayName(), result);
                }
            }
        };
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectClass(UsersTest.class))
                                .build(),
                        listener);

        assertThat(results.values())
                .extracting(result -> result.getStatus().name())
                .containsExactly("SUCCESSFUL", "FAILED", "ABORTED", "ABORTED");
        assertThat(message(results, "no-space"))
                .contains("It did not show the answer", "ch08/sse-parser", ".only(\"no-space\").seed(7)", "< data:{");
        assertThat(message(results, "output-limit")).startsWith("A known fault");
        assertThat(message(results, "tool-result")).contains("harmless tool");
    }

    @Test
    void anAgentThatCannotBeMadeIsReportedWithItsException() {
        var audit = AgentAudit.of(baseUrl -> {
            throw new IllegalStateException("no model is configured");
        });

        assertThatThrownBy(audit::run).hasMessageContainingAll("sent no request", "no model is configured");
    }

    @Test
    void aToolThatTheAgentDoesNotOfferIsRefused() {
        var audit = AgentAudit.of(baseUrl -> new SmallAgent(baseUrl, Set.of())).tool("sum", "{}");

        assertThatThrownBy(audit::run).hasMessageEndingWith("no tool named sum. It offers: add");
    }

    @Test
    void aScenarioThatDoesNotExistIsRefused() {
        var audit = AgentAudit.of(baseUrl -> new SmallAgent(baseUrl, Set.of()));

        assertThatThrownBy(() -> audit.known("no-spaces")).hasMessageContaining("no-spaces");
    }

    private static String message(Map<String, TestExecutionResult> results, String id) {
        return results.get(id).getThrowable().orElseThrow().getMessage();
    }
}
