package freyalab.ch04.structuredoutput;

import freyalab.message.Reply;
import freyalab.structured.AnswerReader;
import freyalab.structured.InvalidAnswerException;
import freyalab.support.Json;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The prompt shows the schema and asks for JSON only, so the reply is parsed as it comes. */
public final class NaiveAnswerReader implements AnswerReader {
    public NaiveAnswerReader() {}

    @Override
    public JsonNode read(Reply reply, Schema schema, Corrector model) {
        try {
            return Json.MAPPER.readTree(reply.message().content());
        } catch (JacksonException e) {
            throw new InvalidAnswerException("the answer is not JSON: " + e.getOriginalMessage());
        }
    }
}
