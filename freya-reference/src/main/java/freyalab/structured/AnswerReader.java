package freyalab.structured;

import freyalab.message.Reply;
import freyalab.support.Slot;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Turns the last reply of a turn into a value that fits a schema. One instance serves every session, from any thread. */
@FunctionalInterface
public interface AnswerReader {
    Slot<AnswerReader> SLOT = new Slot<>("answerReader");

    /** The schema that the caller asked for. */
    @FunctionalInterface
    interface Schema {
        /** What is wrong with the value, in words for the model. Empty if it fits. */
        List<String> problems(JsonNode value);
    }

    /** The model that wrote the reply. */
    @FunctionalInterface
    interface Corrector {
        /** Makes one model call, which shows the model its latest reply and then this feedback. */
        Reply askAgain(String feedback);
    }

    /** @throws InvalidAnswerException if the model gives no such value */
    JsonNode read(Reply reply, Schema schema, Corrector model);
}
