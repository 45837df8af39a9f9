import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.proof.ExperimentTest;
import freyalab.kit.proof.SlowChapterProof;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The experiments show what the lesson says that they show. */
class ChapterIT extends SlowChapterProof {
    @ExperimentTest(GoldfishMemory.class)
    void onlyTheReferenceStillKnowsTheNameInTheThirdTurn(JsonNode json) {
        assertThat(json.at("/runs/0/turns/2/reply").asString()).isEqualTo("I don't know your name.");
        assertThat(json.at("/runs/1/turns/2/reply").asString()).isEqualTo("You are Goldie.");
    }

    @ExperimentTest(WireQuirks.class)
    void theNaiveCodeMisreadsMostResponsesAndTheReferenceNone(JsonNode json) {
        assertThat(misread(json.get("replies"), "naive")).hasSize(12).doesNotContain("plain", "two-calls");
        assertThat(misread(json.get("errors"), "naive"))
                .containsExactly("no-credit", "bad-token", "open-call", "too-long");
        assertThat(misread(json.get("replies"), "reference")).isEmpty();
        assertThat(misread(json.get("errors"), "reference")).isEmpty();

        List<String> outcomes = json.get("requests").findValuesAsString("outcome");
        assertThat(outcomes.subList(0, 2)).allMatch(naive -> naive.contains("answered 400"));
        assertThat(outcomes.subList(2, 4)).allMatch(reference -> reference.startsWith("the model read"));
    }

    @ExperimentTest(FailoverDrill.class)
    void theNaiveChainWaitsAtEveryCallAndTheReferenceReturnsToTheMainModel(JsonNode json) {
        JsonNode runs = json.get("runs");
        assertThat(runs.findValuesAsString("version")).containsExactly("naive", "LastSuccessFirst", "reference");
        assertThat(runs.findValuesAsString("failedRequests")).containsExactly("64", "4", "7");
        assertThat(runs.at("/0/secondsWaited").asDouble()).isGreaterThan(400);
        assertThat(runs.at("/2/secondsWaited").asDouble()).isLessThan(60);
        assertThat(runs.at("/0/calls"))
                .allMatch(call -> call.get("duringOutage").asBoolean()
                        == (call.get("secondsWaited").asDouble() > 0));
        assertThat(runs.at("/1/calls/39/answeredBy").asString()).isEqualTo("spare:scripted");
        assertThat(runs.at("/2/calls/39/answeredBy").asString()).isEqualTo("main:scripted");
    }

    @ExperimentTest(RetryStorm.class)
    void clientsWithoutJitterReturnInWavesAndMostGiveUp(JsonNode json) {
        JsonNode runs = json.get("runs");
        assertThat(runs.findValuesAsString("version")).containsExactly("naive", "NoJitter", "reference");
        assertThat(runs.findValuesAsString("answered")).containsExactly("250", "250", "1000");
        assertThat(runs.at("/0/peak").asInt()).isEqualTo(1000);
        assertThat(runs.at("/2/peak").asInt()).isLessThan(500);
    }

    private static List<String> misread(JsonNode results, String version) {
        return results.valueStream()
                .filter(result -> !result.at("/outcomes/" + version).equals(result.at("/response/expected")))
                .map(result -> result.at("/response/name").asString())
                .toList();
    }
}
