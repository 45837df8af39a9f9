import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.proof.ExperimentTest;
import freyalab.kit.proof.SlowChapterProof;
import tools.jackson.databind.JsonNode;

/** The experiments show what the lesson says that they show. */
class ChapterIT extends SlowChapterProof {
    @ExperimentTest(TokenLens.class)
    void theEstimateCountsAFifthOfTheChineseTokensAndItsCutBreaksTheBudget(JsonNode json) {
        JsonNode chinese = json.at("/samples/1/views/0");
        assertThat(chinese.get("count").asInt()).isEqualTo(24);
        assertThat(chinese.get("estimates").findValuesAsString("count")).containsExactly("5", "24");
        assertThat(chinese.get("estimates").findValuesAsString("keptTokens")).containsExactly("5", "1");
    }

    @ExperimentTest(
            value = NextToken.class,
            options = {"--temperature", "0"})
    void atTemperatureZeroOnlyTheReferenceChoosesTheLikeliestToken(JsonNode json) {
        assertThat(json.at("/candidates/0").asString()).isEqualTo(" reads");
        assertThat(json.at("/runs/2/written").asString()).startsWith(" clock clock");
        assertThat(json.at("/runs/3/written").asString()).startsWith(" reads the question.");
    }

    @ExperimentTest(ContextCost.class)
    void theNaiveLayoutGetsNothingFromTheCacheAndTheReferenceMostOfIt(JsonNode json) {
        assertThat(json.at("/growth/9/sentSoFar").asInt()).isEqualTo(10_000);
        assertThat(json.at("/runs/0/total/prompt").asInt()).isEqualTo(15_640);
        assertThat(json.at("/runs/0/contents")).map(JsonNode::asInt).containsExactly(10_000, 5_000, 640);
        assertThat(json.at("/runs/0/total/cached").asInt()).isZero();
        assertThat(json.at("/runs/1/total/cached").asDouble())
                .isGreaterThan(0.8 * json.at("/runs/1/total/prompt").asInt());
    }
}
