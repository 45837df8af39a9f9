package freyalab.structured;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import freyalab.support.FreyaException;
import freyalab.support.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** In this class's JSON, ' stands for ". */
class ResponseSchemaTest {
    private enum State {
        OPEN,
        PAID
    }

    private record Line(String item, int count, BigDecimal price) {
        Line {
            if (count < 1) {
                throw new IllegalArgumentException("count must be 1 or more");
            }
        }
    }

    private record Invoice(
            State state,
            List<Line> lines,
            Map<String, List<@Nullable Long>> codes,
            Optional<LocalDate> due,
            @Nullable Invoice earlier) {}

    private record Scalars(boolean b, long l, BigInteger big, double d, UUID id, OffsetDateTime at) {}

    private static JsonNode json(String text) {
        return Json.MAPPER
                .reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .readTree(text.replace('\'', '"'));
    }

    private static ResponseSchema<JsonNode> parse(String text) {
        return ResponseSchema.parse(text.replace('\'', '"'));
    }

    @Test
    void aRecordIsReadWithAllItsParts() {
        var schema = ResponseSchema.of(Invoice.class);
        JsonNode value = json("""
                {'state':'PAID','lines':[{'item':'茶','count':2.0,'price':90071992547409.930}],
                 'codes':{'a':[9007199254740993]},'due':'2030-02-28',
                 'earlier':{'state':'OPEN','lines':[],'codes':{'b':[null]},'due':null,'earlier':null}}""");

        assertThat(schema.problems(value)).isEmpty();
        assertThat(schema.convert(value))
                .isEqualTo(new Invoice(
                        State.PAID,
                        List.of(new Line("茶", 2, new BigDecimal("90071992547409.930"))),
                        Map.of("a", List.of(9007199254740993L)),
                        Optional.of(LocalDate.of(2030, 2, 28)),
                        new Invoice(
                                State.OPEN,
                                List.of(),
                                Map.of("b", Collections.singletonList(null)),
                                Optional.empty(),
                                null)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'item':'a','count':1}                       | price
            {'item':'a','count':1,'price':1,'tax':2}     | tax
            {'item':null,'count':1,'price':1}            | $/item
            {'item':'a','count':'1','price':1}           | $/count
            {'item':'a','count':1.5,'price':1}           | $/count
            {'item':'a','count':2147483648,'price':1}    | $/count: does not fit Java's int
            {'item':'a','count':0,'price':1}             | count must be 1 or more
            {'item':'a','count':1e999999999,'price':1}   | exponent
            """)
    void nothingIsConvertedInSilence(String value, String problem) {
        assertThat(ResponseSchema.of(Line.class).problems(json(value)))
                .singleElement()
                .asString()
                .contains(problem);
    }

    @Test
    void eachScalarIsExactOrAProblem() {
        var schema = ResponseSchema.of(Scalars.class);
        String good = "{'b':true,'l':1,'big':1e30,'d':0.5,'id':'%s','at':'2030-01-01T08:00:00+08:00'}"
                .formatted(new UUID(1, 2));

        assertThat(schema.convert(json(good)))
                .isEqualTo(new Scalars(
                        true,
                        1,
                        BigInteger.TEN.pow(30),
                        0.5,
                        new UUID(1, 2),
                        OffsetDateTime.parse("2030-01-01T08:00+08:00")));
        assertThat(schema.problems(json(good.replace("0.5", "1e400"))))
                .containsExactly("$/d: does not fit Java's double");
        assertThat(schema.problems(json(good.replace("'l':1", "'l':1e19"))))
                .containsExactly("$/l: does not fit Java's long");
        assertThat(schema.problems(json(good.replace("01-01", "02-30"))))
                .singleElement()
                .asString()
                .startsWith("$/at");
    }

    @Test
    void anUnsupportedTypeIsNamedWithItsComponent() {
        record Tags(Set<String> tags) {}
        record ById(Map<Integer, String> names) {}
        record Box<T>(T content) {}
        record Outer(List<Tags> all) {}

        assertThatThrownBy(() -> ResponseSchema.of(Outer.class))
                .hasMessageStartingWith("Tags.tags has the type java.util.Set");
        assertThatThrownBy(() -> ResponseSchema.of(ById.class)).hasMessageStartingWith("ById.names has the type");
        assertThatThrownBy(() -> ResponseSchema.of(Box.class)).hasMessageStartingWith("Box.content has the type T");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                                                               | must be a JSON object
            [{'type':'string'}]                                              | must be a JSON object
            {'name':'Ada','age':36}                                          | must be a JSON object with one of
            {'type':'string',}                                               | not valid JSON at line 1
            {'type':'string','type':'number'}                                | Duplicate
            {'type':'object','required':'a'}                                 | $/required
            {'type':'string','pattern':'('}                                  | pattern
            {'type':'number','multipleOf':1e-999999999}                      | exponent
            {'type':'number','maximum':1e99999999999}                        | not valid JSON
            {'type':'string','$schema':'urn:mine'}                           | urn:mine
            {'$ref':'#'}                                                     | leads back to itself
            {'properties':{'a':{'$ref':'#/$defs/gone'}}}                     | gone
            {'items':{'$ref':'#/$defs/a'},'$defs':{'a':{'$ref':'#/gone'}}}   | gone
            {'items':{'$ref':'other.json'}}                                  | other.json
            {'items':{'$ref':'classpath:wire-cases.json'}}                   | wire-cases.json
            """)
    void aBadSchemaIsRefusedWithItsCause(String schema, String cause) {
        assertThatThrownBy(() -> parse(schema))
                .isExactlyInstanceOf(FreyaException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aReferenceReachesNoFileAndNoServer(@TempDir Path folder) throws IOException {
        var requests = new AtomicInteger();
        var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.close();
        });
        server.start();
        try {
            Path file = Files.writeString(folder.resolve("a.json"), "{}");
            for (String uri : List.of(
                    file.toUri().toString(),
                    "http://127.0.0.1:" + server.getAddress().getPort() + "/a.json")) {
                for (String schema : List.of(
                        "{'properties':{'a':{'$ref':'%s'}}}",
                        "{'$id':'%s.other','items':{'$ref':'a.json'}}", "{'items':{'$id':'urn:a','$schema':'%s'}}")) {
                    assertThatThrownBy(() -> parse(schema.formatted(uri)))
                            .as(schema)
                            .isExactlyInstanceOf(FreyaException.class);
                }
            }
        } finally {
            server.stop(0);
        }
        assertThat(requests).hasValue(0);
    }

    @Test
    void eachDraftIsReadByItsOwnRules() {
        var draft7 = parse("""
                {'$schema':'http://json-schema.org/draft-07/schema#','$ref':'#/definitions/pair',
                 'definitions':{'pair':{'type':'array','items':[{'type':'string'},{'type':'integer'}]}}}""");
        var latest = parse("""
                {'prefixItems':[{'$ref':'#/$defs/mail'}],'type':'array',
                 '$defs':{'mail':{'anyOf':[{'type':'string','format':'email'},{'type':'null'}],'default':null}}}""");

        assertThat(draft7.problems(json("['a',1]"))).isEmpty();
        assertThat(draft7.problems(json("['a','b']")))
                .singleElement()
                .asString()
                .startsWith("$/1");
        assertThat(latest.problems(json("[null]"))).isEmpty();
        assertThat(latest.problems(json("['no mail']"))).isNotEmpty();
    }

    @Test
    void theProblemsOfAHugeAnswerStayShort() {
        List<String> problems =
                parse("{'items':{'const':'" + "x".repeat(5_000) + "'}}").problems(json("[" + "1,".repeat(99) + "1]"));

        assertThat(problems).hasSize(11).endsWith("and 90 more").allMatch(problem -> problem.length() < 400);
    }
}
