import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.proof.ExperimentTest;
import freyalab.kit.proof.SlowChapterProof;
import tools.jackson.databind.JsonNode;

/** The experiments show what the lesson says that they show. */
class ChapterIT extends SlowChapterProof {
    @ExperimentTest(WedgedSession.class)
    void aRefusedResultEndsTheSessionUnlessItIsSetAside(JsonNode json) {
        JsonNode runs = json.get("runs");
        assertThat(runs.valueStream().map(run -> run.get("answered").asInt())).containsExactly(1, 1, 4);
        assertThat(runs.at("/2/turns/1/setAside/0").asString()).isEqualTo("the result of news");
        assertThat(runs.at("/2/turns/3/reply").asString()).isEqualTo("In Bergen.");
    }
}
