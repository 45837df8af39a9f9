import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.proof.ExperimentTest;
import freyalab.kit.proof.SlowChapterProof;
import tools.jackson.databind.JsonNode;

/** The experiments show what the lesson says that they show. */
class ChapterIT extends SlowChapterProof {
    @ExperimentTest(FirstToken.class)
    void withoutStreamingTheFirstTokenComesOnlyAfterTheLastIsWritten(JsonNode json) {
        long wholeReplyMillis = 40 * 50;
        assertThat(json.at("/blocking/millis/0").asLong()).isGreaterThanOrEqualTo(wholeReplyMillis);
        assertThat(json.at("/streaming/millis/0").asLong())
                .isLessThan(json.at("/streaming/millis/39").asLong());
    }

    @ExperimentTest(DecoderChaos.class)
    void everyCutInsideACharacterDamagesTheNaiveTextAndNoneTheReference(JsonNode json) {
        JsonNode sample = json.get("sample");
        assertThat(json.get("cuts"))
                .filteredOn(cut -> !cut.at("/texts/0").equals(sample))
                .hasSize(10);
        assertThat(json.get("cuts")).allMatch(cut -> cut.at("/texts/1").equals(sample));
        assertThat(json.get("socket").findValuesAsString("intact")).containsExactly("false", "true");
    }

    @ExperimentTest(SplitThought.class)
    void aCutTagLeaksTheThoughtOrLosesTheAnswerExceptInTheReference(JsonNode json) {
        assertThat(json.at("/runs/0/answers"))
                .map(JsonNode::asString)
                .contains(json.get("text").asString(), "");
        assertThat(json.at("/runs/1/answers")).map(JsonNode::asString).containsOnly("High tide is at noon.");
        assertThat(json.get("text").asString().substring(0, json.get("shown").asInt()))
                .endsWith("</th");
    }

    @ExperimentTest(ReplayRace.class)
    void theLatePluginMissesAPriceOrHearsItOutOfOrderExceptWithTheReference(JsonNode json) {
        assertThat(json.get("runs"))
                .map(run -> run.get("version").asString() + " " + run.at("/heard/3"))
                .containsExactly("naive [2]", "DeferredReplay [2,1]", "reference [1,2]");
        assertThat(json.findValuesAsString("outcome")).containsExactly("missed a list", "old prices", "up to date");
    }

    @ExperimentTest(
            value = ReplayRace.class,
            options = {"--steps", "emit,on,off,tick"})
    void aPluginThatHasUnsubscribedMissesNothingAndOnlyTheDeferredReplayStillCallsIt(JsonNode json) {
        assertThat(json.findValuesAsString("outcome"))
                .containsExactly("not subscribed", "heard after off", "not subscribed");
    }

    @ExperimentTest(value = NginxBuffering.class, options = "--built-in")
    void onlyTheNaiveStreamStallsInAProxy(JsonNode json) {
        assertThat(json.get("runs"))
                .hasSize(6)
                .filteredOn(run -> run.get("stalled").asBoolean())
                .map(run ->
                        run.get("setup").asString() + ", " + run.get("version").asString())
                .containsExactly("HTTP/1.0 upstream, naive", "HTTP/1.1 and gzip, naive");
    }
}
