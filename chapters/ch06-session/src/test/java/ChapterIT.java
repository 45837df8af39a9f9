import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.lab.Lab;
import freyalab.kit.proof.ExperimentTest;
import freyalab.kit.proof.SlowChapterProof;
import tools.jackson.databind.JsonNode;

/** The experiments show what the lesson says that they show. */
class ChapterIT extends SlowChapterProof {
    @Override
    protected int seeds(Lab<?> lab) {
        // A near miss that blocks costs the time that a racer waits for it, and this chapter has many of those.
        return 2;
    }

    @ExperimentTest(CrossTalk.class)
    void theNaiveDispatcherGivesAwayANoteWheneverTwoCallsOverlap(JsonNode json) {
        assertThat(json.at("/runs/0/outcomes"))
                .hasSize(5)
                .filteredOn(outcome -> !outcome.findValuesAsString("own").contains("false"))
                .map(outcome -> outcome.get("order").asString())
                .containsExactly("A.B.C.");
        assertThat(json.at("/runs/0").findValuesAsString("leaks")).containsExactly("0", "1", "1", "2", "2");
        assertThat(json.at("/runs/1").findValuesAsString("own")).containsOnly("true");
    }

    @ExperimentTest(
            value = WriteRace.class,
            options = {"--messages", "20"})
    void theNaiveLocksLoseTheFirstWriteAndTheReferenceLosesNone(JsonNode json) {
        assertThat(json.at("/runs/0/staged/3/stored")).map(JsonNode::asString).containsExactly("B");
        assertThat(json.at("/runs/1/staged/4/stored")).map(JsonNode::asString).containsExactly("A", "B");
        assertThat(json.at("/runs/1/free").findValuesAsString("stored")).containsExactly("20", "40", "60", "80");
    }

    @ExperimentTest(PullThePlug.class)
    void aKillCostsTheNaiveLogEveryMessageAndTheReferenceNone(JsonNode json) {
        assertThat(json.at("/runs/0/killed/recovered").asInt(-1)).isZero();
        assertThat(json.at("/runs/1/killed/recovered").asInt()).isEqualTo(3);
        assertThat(json.at("/runs/1/simulated").findValues("recovered"))
                .isNotEmpty()
                .allMatch(recovered -> recovered.asInt() >= 3);
    }

    @ExperimentTest(
            value = PullThePlug.class,
            options = {"--at", "41"})
    void aWriteThatLacksOnlyItsLineEndIsKeptAndTheSimulationAgreesWithTheKill(JsonNode json) {
        assertThat(json.at("/runs/1/finished/atByte").asInt()).isEqualTo(42);
        assertThat(json.at("/runs/1/killed/recovered").asInt()).isEqualTo(4);
        assertThat(json.get("runs"))
                .allSatisfy(run -> assertThat(run.get("killed")).isEqualTo(run.at("/simulated/41")));
    }

    @ExperimentTest(value = WriteRace.class, options = "--with-text")
    void theTextAndTheDataOfARaceComeFromOneRun(JsonNode json) {
        for (JsonNode count : json.at("/runs/0/free")) {
            assertThat(json.get("printed").asString())
                    .containsPattern("naive +" + count.get("writers") + " +" + count.get("appended") + " +"
                            + count.get("stored") + " ");
        }
    }
}
