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
}
