package freyalab.ch04.structuredoutput;

import static freyalab.kit.text.Text.quote;
import static org.junit.jupiter.api.Assertions.fail;

import freyalab.message.Reply;
import freyalab.structured.AnswerReader;
import freyalab.structured.InvalidAnswerException;
import freyalab.support.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** The replies that a scripted model gives in turn. The last one is repeated. */
record Dialogue(List<Draft> drafts) {
    private static final int MAX_CORRECTIONS = 2;

    static Dialogue of(Draft... drafts) {
        return new Dialogue(List.of(drafts));
    }

    /** The scripted schema. It takes any value, so that it hides no misreading, but for those of {@link Draft#misfit}. */
    static List<String> problems(JsonNode value) {
        return value.path("wrong")
                .valueStream()
                .map(problem -> "$.wrong: " + problem.asString())
                .toList();
    }

    void check(AnswerReader reader) {
        check(reader, () -> {});
    }

    /** @param duringCorrection runs while the reader waits for the model */
    void check(AnswerReader reader, Runnable duringCorrection) {
        int due = correctionsDue();
        Draft last = draft(due);
        var feedback = new ArrayList<String>();
        AnswerReader.Corrector model = text -> {
            duringCorrection.run();
            return correct(text, feedback, due);
        };
        JsonNode value;
        try {
            value = reader.read(draft(0).reply(), Dialogue::problems, model);
        } catch (InvalidAnswerException e) {
            String message = String.valueOf(e.getMessage());
            require(last.json() == null && feedback.size() == due, feedback, "it threw " + quote(message));
            requireProblems(last, "the exception's message", message);
            return;
        }
        require(
                last.json() != null && feedback.size() == due && same(value, last.json()),
                feedback,
                "it returned " + value);
    }

    private Reply correct(String text, List<String> feedback, int due) {
        require(feedback.size() < due, feedback, "it asked again");
        if (text == null || text.isBlank()) {
            fail(this + ": the feedback is empty");
        }
        requireProblems(draft(feedback.size()), "the feedback", text);
        feedback.add(text);
        return draft(feedback.size()).reply();
    }

    private int correctionsDue() {
        int index = 0;
        while (index < MAX_CORRECTIONS
                && draft(index).json() == null
                && !draft(index).cut()) {
            index++;
        }
        return index;
    }

    private Draft draft(int index) {
        return drafts.get(Math.min(index, drafts.size() - 1));
    }

    private void require(boolean right, List<String> feedback, String did) {
        if (!right) {
            int due = correctionsDue();
            String json = draft(due).json();
            fail("%s: after %d corrections %s. It should %s after %d"
                    .formatted(
                            this,
                            feedback.size(),
                            did,
                            json == null ? "throw InvalidAnswerException" : "return " + json,
                            due));
        }
    }

    private void requireProblems(Draft draft, String where, String text) {
        for (String problem : draft.problems()) {
            if (!text.contains("$.wrong: " + problem)) {
                fail(this + ": " + where + " lacks the schema's problem " + quote("$.wrong: " + problem) + ". It is "
                        + quote(text));
            }
        }
    }

    private static boolean same(@Nullable JsonNode value, String json) {
        JsonNode expected = Json.MAPPER
                .reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .readTree(json);
        return value != null && expected.equals(Dialogue::compare, value);
    }

    /** 1.50 and 1.5 are the same number. */
    private static int compare(JsonNode expected, JsonNode actual) {
        if (expected.isNumber() && actual.isNumber()) {
            return actual.decimalValueOpt()
                    .map(expected.decimalValue()::compareTo)
                    .orElse(1);
        }
        return expected.equals(actual) ? 0 : 1;
    }

    @Override
    public String toString() {
        return "the model replies "
                + String.join(", then ", drafts.stream().map(Draft::toString).toList());
    }
}
