import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.experiment.Experiment;
import freyalab.support.Json;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The experiments show what the lesson says that they show. */
class ExperimentsIT {
    @Test
    void theFixedTriggerGoesOverTheCliffAtTurnFifteenAndTheBudgetNever() {
        JsonNode runs = runs(new OverflowCliff());
        assertThat(runs.at("/0/turns/13/refusal").isNull()).isTrue();
        assertThat(runs.at("/0/refused").asInt()).isEqualTo(10);
        assertThat(runs.at("/1/refused").asInt()).isZero();
        for (JsonNode picture : runs.findValues("sent")) {
            int parts = picture.get("system").asInt()
                    + picture.get("tools").asInt()
                    + picture.get("summary").asInt()
                    + picture.get("reserved").asInt()
                    + picture.findValues("tokens").stream()
                            .mapToInt(JsonNode::asInt)
                            .sum();
            assertThat(parts).isEqualTo(picture.get("used").asInt());
        }
    }

    @Test
    void theNaiveCutIsRefusedTheWindowForgetsAndTheSummaryRemembersForLessThanHalfTheTokens() {
        JsonNode runs = runs(new WindowVsSummary());
        assertThat(runs.at("/1/refused").asInt()).isPositive();
        assertThat(runs.at("/3/turns/39/facts/0/where").asString()).isEqualTo("lost");
        assertThat(runs.at("/4/turns/39/facts").findValuesAsString("where"))
                .hasSize(14)
                .doesNotContain("lost");
        assertThat(runs.at("/4/refused").asInt()).isZero();
        assertThat(runs.at("/4/tokensBilled").asInt())
                .isLessThan(runs.at("/0/tokensBilled").asInt() / 2);
    }

    @Test
    void theLoopHasToBeStoppedAndTheBoundedPassCallsOnce() {
        JsonNode runs = runs(new SummaryLoop());
        assertThat(runs.at("/0/finished").asBoolean()).isFalse();
        assertThat(runs.at("/1/calls")).hasSize(1);
    }

    private static JsonNode runs(Experiment experiment) {
        PrintStream console = System.out;
        var json = new ByteArrayOutputStream();
        System.setOut(new PrintStream(json, true, UTF_8));
        try {
            assertThat(experiment.execute("--json")).isZero();
        } finally {
            System.setOut(console);
        }
        return Json.MAPPER.readTree(json.toByteArray()).get("runs");
    }
}
