package freyalab.provider;

import static freyalab.provider.FakeServer.json;
import static freyalab.provider.FakeServer.quotes;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Endpoint.Protocol;
import freyalab.message.Request;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SchemaModeWireTest {
    private static final String CLOSED =
            "'type':'object','properties':{'a':%s},'required':['a'],'additionalProperties':false";

    private static JsonNode sent(FakeServer server, String schema) {
        server.ask(FakeServer.HELLO
                .withParameter("responseFormat", Map.of("type", "json_object", "jsonSchema", Map.of("type", "string")))
                .withParameter(Request.RESPONSE_SCHEMA, quotes(schema)));
        return server.sent;
    }

    private static JsonNode toOpenAi(String schema) {
        return sent(FakeServer.events(FakeServer.STOP), schema);
    }

    @Test
    void theSchemaTakesThePlaceOfTheModelsResponseFormat() {
        String schema = CLOSED.formatted("{'type':'string'}");
        JsonNode body = toOpenAi("{'$schema':'http://json-schema.org/draft-07/schema#'," + schema + "}");
        assertThat(body.get("response_format"))
                .isEqualTo(json("{'type':'json_schema','json_schema':{'name':'reply','strict':true,'schema':{%s}}}"
                        .formatted(schema)));
        assertThat(body.has(Request.RESPONSE_SCHEMA)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            true  | {'anyOf':[{'type':'string','format':'date'},{'type':'null'}]}
            true  | {'type':'array','items':{'$ref':'#'}}
            false | {'$ref':'#','description':'has a sibling'}
            false | {'type':'array'}
            false | {'type':'string','format':'uri'}
            false | {'allOf':[{'type':'string'}]}
            false | {'type':['object','null'],'additionalProperties':{'type':'string'}}
            false | {'type':'object','properties':{'b':{'type':'string'}},'additionalProperties':false}
            false | {}
            """)
    void onlyASchemaInOpenAisSubsetIsStrict(boolean strict, String property) {
        String schema = "{" + CLOSED.formatted(property) + "}";
        JsonNode format = toOpenAi(schema).at("/response_format/json_schema");
        assertThat(format.get("strict").asBoolean()).isEqualTo(strict);
        assertThat(format.get("schema")).isEqualTo(json(schema));
    }

    @Test
    void openAiGetsNoSchemaWhoseRootIsNotAnObject() {
        assertThat(toOpenAi("{'type':'array'}").has("response_format")).isFalse();
    }

    @Test
    void geminiGetsAnySchemaWhole() {
        var server = FakeServer.events("{'candidates':[{'finishReason':'STOP'}]}");
        server.protocol = Protocol.GEMINI;
        String schema = "{'type':'array','items':{'$ref':'#'}}";
        assertThat(sent(server, schema).get("generationConfig"))
                .isEqualTo(json("{'responseMimeType':'application/json','responseJsonSchema':" + schema + "}"));
    }
}
