import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.proof.ExperimentTest;
import freyalab.kit.proof.SlowChapterProof;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The experiments show what the lesson says that they show. */
class ChapterIT extends SlowChapterProof {
    @ExperimentTest(value = PromptXray.class, options = "--sample")
    void aLaterEditKeepsMoreOfTheCacheAndOnlyTheNaiveTemplateGarblesAValue(JsonNode json) {
        JsonNode sections = json.get("sections");
        assertThat(sections.findValuesAsString("name"))
                .containsExactly("system", "IDENTITY", "SOUL", "USER", "MEMORY", "Skills");
        List<Long> cached = sections.findValues("cachedAfterEdit").stream()
                .map(JsonNode::asLong)
                .toList();
        assertThat(cached).startsWith(0L).isSorted().doesNotHaveDuplicates();
        assertThat(json.at("/unchanged/cached").asLong()).isGreaterThan(cached.get(cached.size() - 1));

        assertThat(json.at("/filled/0/result").asString()).contains("No group 5");
        assertThat(json.at("/filled/1/result").asString()).contains("cost {text}");
        assertThat(json.get("filled").findValuesAsString("intact"))
                .containsExactly("false", "false", "false", "true", "true", "true");
    }

    @ExperimentTest(ReloadRace.class)
    void aRequestGetsNothingThenAMixtureThenAWholeVersion(JsonNode json) {
        JsonNode runs = json.get("runs");
        assertThat(runs.at("/0/moments/0/got")).map(JsonNode::asString).containsOnly("nothing");
        assertThat(runs.at("/1/moments/1/got")).map(JsonNode::asString).containsExactly("new", "old", "old");
        assertThat(runs.findValuesAsString("broken")).containsExactly("3", "2", "0");
    }
}
