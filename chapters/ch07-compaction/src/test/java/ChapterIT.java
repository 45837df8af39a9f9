import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.lab.Lab;
import freyalab.kit.proof.ExperimentTest;
import freyalab.kit.proof.SlowChapterProof;
import tools.jackson.databind.JsonNode;

/** The experiments show what the lesson says that they show. */
class ChapterIT extends SlowChapterProof {
    @Override
    protected int seeds(Lab<?> lab) {
        return lab.name().equals("compaction-race") ? 3 : 5;
    }

    @ExperimentTest(OverflowCliff.class)
    void theFixedTriggerOverflowsAtTurnFifteenAndTheBudgetNever(JsonNode json) {
        JsonNode runs = json.get("runs");
        assertThat(runs.at("/0/turns/13/refusal").isNull()).isTrue();
        assertThat(runs.at("/0/refused").asInt()).isEqualTo(10);
        assertThat(runs.at("/1/refused").asInt()).isZero();
        for (JsonNode window : runs.findValues("sent")) {
            int parts = window.get("system").asInt()
                    + window.get("tools").asInt()
                    + window.get("summary").asInt()
                    + window.get("reserved").asInt()
                    + window.findValues("tokens").stream()
                            .mapToInt(JsonNode::asInt)
                            .sum();
            assertThat(parts).isEqualTo(window.get("used").asInt());
        }
    }

    @ExperimentTest(WindowVsSummary.class)
    void theNaiveCutIsRefusedTheWindowForgetsAndTheSummaryRemembersForLessThanHalfTheTokens(JsonNode json) {
        JsonNode runs = json.get("runs");
        assertThat(runs.at("/1/refused").asInt()).isPositive();
        assertThat(runs.at("/1/turns"))
                .allMatch(turn ->
                        turn.get("refusal").isNull() == (turn.get("factsTold").asInt() > 0));
        assertThat(runs.at("/3/turns/39/facts/0/where").asString()).isEqualTo("lost");
        assertThat(runs.at("/4/turns/39/facts").findValuesAsString("where"))
                .hasSize(14)
                .doesNotContain("lost");
        assertThat(runs.at("/4/refused").asInt()).isZero();
        assertThat(runs.at("/4/tokensBilled").asInt())
                .isLessThan(runs.at("/0/tokensBilled").asInt() / 2);
    }

    @ExperimentTest(SummaryLoop.class)
    void theLoopHasToBeStoppedAndTheBoundedPassCallsOnce(JsonNode json) {
        JsonNode runs = json.get("runs");
        assertThat(runs.at("/0/finished").asBoolean()).isFalse();
        assertThat(runs.at("/1/calls")).hasSize(1);
    }
}
