package freyalab.cli.learn;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.ch08.utf8decoder.Utf8DecoderLab;
import freyalab.kit.work.Progress.Status;
import freyalab.support.Json;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LabEntryTest {
    private final JsonNode lab = Json.MAPPER.valueToTree(LabEntry.of(Utf8DecoderLab.LAB, Status.NOT_STARTED));

    @Test
    void itHasTheSymptomsAndTheRulesInBothLanguages() {
        assertThat(lab.at("/symptoms/0").asString()).startsWith("Streamed text is garbled");
        assertThat(lab.at("/chinese/symptoms/0").asString()).contains("乱码");
        assertThat(lab.get("keywords").valueStream().map(JsonNode::asString)).contains("mojibake", "black diamond");
        assertThat(lab.get("rules").propertyNames())
                .startsWith("whole-characters", "split-character")
                .containsExactlyInAnyOrderElementsOf(lab.at("/chinese/rules").propertyNames());
    }

    @Test
    void itNamesEachClassByItsRole() {
        JsonNode classes = lab.get("classes");
        assertThat(classes.get("learner").asString()).isEqualTo("MyUtf8Decoder");
        assertThat(classes.get("naive").asString()).isEqualTo("NaiveUtf8Decoder");
        assertThat(classes.get("seam").asString()).isEqualTo("ChunkDecoder");
        assertThat(classes.get("reference").asString()).isEqualTo("Utf8Decoder");
        assertThat(classes.get("contract").asString()).isEqualTo("Utf8DecoderContract");
        assertThat(classes.get("nearMisses").toString()).contains("DropsTheTail");
        assertThat(classes.get("alternatives")).hasToString("[\"CountingDecoder\"]");
        assertThat(classes.get("experiments")).hasToString("[\"DecoderChaos\"]");
        assertThat(classes.get("others").toString()).contains("Utf8DecoderLab").doesNotContain("Naive");
    }

    /** A script may collect these fields at any depth, as it could in earlier versions. */
    @Test
    void noInnerFieldHasTheNameOfTheLabsOwn() {
        assertThat(lab.findValuesAsString("id")).containsExactly("ch08/utf8-decoder");
        assertThat(lab.findValuesAsString("title")).containsExactly("Half a character becomes garbage");
    }
}
