import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.proof.ExperimentTest;
import freyalab.kit.proof.SlowChapterProof;
import tools.jackson.databind.JsonNode;

/** The experiments show what the lesson says that they show. */
class ChapterIT extends SlowChapterProof {
    @ExperimentTest(RawPackets.class)
    void callsInTurnsBreakTheNaiveVersionAndASharedIndexBreaksTheUsualFix(JsonNode json) {
        assertThat(json.at("/servers/0").findValuesAsString("intact")).containsExactly("true", "true", "true");
        assertThat(json.at("/servers/1").findValuesAsString("intact")).containsExactly("false", "true", "true");
        assertThat(json.at("/servers/2").findValuesAsString("intact")).containsExactly("true", "false", "true");
        assertThat(json.at("/servers/1/runs/2/calls/5")).isEqualTo(json.get("meant"));
    }

    @ExperimentTest(ErrorWording.class)
    void aStackTraceCostsMoreThanAVagueErrorAndOnlyAPreciseOneSavesRounds(JsonNode json) {
        JsonNode vague = json.at("/runs/0");
        JsonNode trace = json.at("/runs/1");
        JsonNode precise = json.at("/runs/2");
        assertThat(trace.get("dates")).isEqualTo(vague.get("dates"));
        assertThat(precise.get("dates").size()).isLessThan(vague.get("dates").size());
        assertThat(vague.get("inputTokens").asLong())
                .isStrictlyBetween(
                        precise.get("inputTokens").asLong(),
                        trace.get("inputTokens").asLong() / 2);
        assertThat(json.get("runs"))
                .allMatch(run -> run.get("answer").asString().contains("Booked for 14.03.2030"));
    }

    @ExperimentTest(MaskedTokens.class)
    void withoutTheMaskOnlyTheReferenceReturnsNothingThatTheSchemaForbids(JsonNode json) {
        JsonNode tokens = json.at("/steps/1/tokens");
        assertThat(tokens.findValuesAsString("text")).startsWith("workspace", "root", "all");
        assertThat(tokens.at("/0/masked").asDouble()).isGreaterThan(0.99);
        assertThat(tokens.at("/1/free").asDouble()).isBetween(0.28, 0.3);
        assertThat(tokens.at("/1/masked").asDouble()).isZero();

        JsonNode runs = json.get("runs");
        assertThat(runs.findValuesAsString("version")).containsExactly("naive", "reference", "naive", "reference");
        assertThat(runs.at("/0/misfit").asInt()).isPositive();
        assertThat(runs.at("/0/failed").asInt())
                .isGreaterThan(runs.at("/1/failed").asInt());
        assertThat(runs.at("/1/misfit").asInt()).isZero();
        assertThat(runs.at("/2/fit")).isEqualTo(json.get("questions"));
    }
}
