package freyalab.ch04.structuredoutput;

import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.structured.AnswerReader;
import freyalab.structured.InvalidAnswerException;
import freyalab.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/** Lets the parser say where the value ends, and then looks at the text that is left. */
public final class TokenAnswerReader implements AnswerReader {
    private final ObjectReader json = Json.MAPPER
            .reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    public TokenAnswerReader() {}

    @Override
    public JsonNode read(Reply reply, Schema schema, Corrector model) {
        return read(reply, schema, model, 2);
    }

    private JsonNode read(Reply reply, Schema schema, Corrector model, int triesLeft) {
        if (reply.finish() == FinishReason.LENGTH) {
            throw new InvalidAnswerException("回复被截断了");
        }
        String text = reply.message().content();
        int opening = IntStream.range(0, text.length())
                .filter(at -> "{[".indexOf(text.charAt(at)) >= 0)
                .findFirst()
                .orElse(text.length());
        Optional<JsonNode> value = valueOf(text, "").or(() -> valueOf(text.substring(opening), "```"));
        List<String> problems = value.map(schema::problems).orElse(List.of("请只写一个 JSON 值，不要有重复的键"));
        if (problems.isEmpty()) {
            return value.orElseThrow();
        }
        if (triesLeft == 0) {
            throw new InvalidAnswerException(problems.toString());
        }
        return read(model.askAgain(String.join("\n", problems)), schema, model, triesLeft - 1);
    }

    private Optional<JsonNode> valueOf(String text, String allowedRest) {
        try (JsonParser parser = json.createParser(text.toCharArray())) {
            JsonNode value = json.readTree(parser);
            String rest = text.substring((int) parser.currentLocation().getCharOffset())
                    .strip();
            return Optional.ofNullable(value).filter(found -> rest.isEmpty() || rest.equals(allowedRest));
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }
}
