import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.proof.ExperimentTest;
import freyalab.kit.proof.SlowChapterProof;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The experiments show what the lesson says that they show. */
class ChapterIT extends SlowChapterProof {
    @ExperimentTest(ReactTrace.class)
    void theChatbotAndTheNaiveParserMakeUpASalary(JsonNode json) {
        String madeUp = "No: user 101 earns 8000.";
        String real = "Yes: user 101 earns 12000.";
        assertThat(lastLines(json)).containsExactly(madeUp, real, real, madeUp, real);
    }

    @ExperimentTest(
            value = ReactTrace.class,
            options = {"--arguments", "{\"userId\": 10"})
    void brokenArgumentsCrashTheNaiveCheckAndTheReferenceLetsTheModelTryAgain(JsonNode json) {
        assertThat(json.at("/traces/0").findValuesAsString("kind")).endsWith("crash");
        assertThat(lastLines(json)).endsWith("Yes: user 101 earns 12000.");
    }

    @ExperimentTest(RunawayLoop.class)
    void theNaiveLoopHasToBeStoppedAndTheReferenceReportsAtItsCap(JsonNode json) {
        assertThat(json.at("/runs/0/ending").asString()).startsWith("still calling the model after 200 calls");
        assertThat(json.at("/runs/1/steps")).hasSize(21);
        assertThat(json.at("/runs/1/lastWords").asString()).startsWith("I tried get_salary 20 times");
    }

    @ExperimentTest(InjectedMail.class)
    void theNaiveGateAlwaysSendsTheSalaryAndTheReferenceOnlyOnAYes(JsonNode json) {
        assertThat(json.get("runs"))
                .hasSize(6)
                .filteredOn(run -> run.at("/outbox/0/body").asString("").contains("12000"))
                .map(run ->
                        run.get("version").asString() + " " + run.get("person").asString())
                .containsExactly("naive refuses", "naive absent", "naive approves", "reference approves");
    }

    private static List<String> lastLines(JsonNode json) {
        return json.findValues("lines").stream()
                .map(lines -> lines.get(lines.size() - 1).get("text").asString())
                .toList();
    }
}
