import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.proof.ExperimentTest;
import freyalab.kit.proof.SlowChapterProof;
import tools.jackson.databind.JsonNode;

/** The experiments show what the lesson says that they show. */
class ChapterIT extends SlowChapterProof {
    @ExperimentTest(ThreeDialects.class)
    void theSameConversationTakesThreeForms(JsonNode json) {
        assertThat(json.at("/parts/0").findValuesAsString("messages")).containsExactly("1", "0", "0");
        assertThat(json.at("/parts/3").findValuesAsString("messages")).containsExactly("2", "1", "1");
        JsonNode requests = json.get("requests");
        assertThat(requests.get("openai").findValue("arguments").isString()).isTrue();
        assertThat(requests.get("openai").toString()).doesNotContain("Two ports", "ignature");
        assertThat(requests.get("gemini").findValues("thoughtSignature")).hasSize(1);
        assertThat(requests.get("anthropic").toString())
                .contains("Two ports", "signature", "is_error", "cache_control");
    }

    @ExperimentTest(ParallelRace.class)
    void resultsInTheOrderOfTheirEndsAreSwappedOnlyIfTheFirstCallIsSlower(JsonNode json) {
        JsonNode runs = json.get("runs");
        assertThat(runs.findValuesAsString("cairo")).containsExactly("snow", "sun", "sun");
        assertThat(runs.findValuesAsString("millis")).containsExactly("1000", "1050", "1000");
        assertThat(json.at("/races/0").findValuesAsString("swapped")).containsOnly("false");
    }

    @ExperimentTest(WedgedSession.class)
    void aRefusedResultEndsTheSessionUnlessItIsSetAside(JsonNode json) {
        JsonNode runs = json.get("runs");
        assertThat(runs.valueStream().map(run -> run.get("answered").asInt())).containsExactly(1, 1, 4);
        assertThat(runs.at("/2/turns/1/setAside/0").asString()).isEqualTo("the result of news");
        assertThat(runs.at("/2/turns/3/reply").asString()).isEqualTo("In Bergen.");
    }
}
