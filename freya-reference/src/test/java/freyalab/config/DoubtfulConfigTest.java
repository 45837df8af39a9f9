package freyalab.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.config.Endpoint.Protocol;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A prompt or a key goes only where the files say, beyond doubt. Nothing here is connected to. */
class DoubtfulConfigTest {
    private static final String CLOUD = "{'id':'cloud','baseURL':'https://cloud.test','models':[{'id':'big'}]}";
    private static final String LOCAL = "{'id':'local','baseURL':'http://local.test','models':[{'id':'small'}]}";
    private static final String LINK = "{'provider':'local','model':'small'}";

    private Path dir;

    @BeforeEach
    void twoProviders(@TempDir Path home) throws IOException {
        dir = Files.createDirectory(home.resolve("config"));
        providers(CLOUD, LOCAL);
    }

    private void write(String name, String json) throws IOException {
        Files.writeString(dir.resolve(name), json.replace('\'', '"'));
    }

    private void providers(String... entries) throws IOException {
        write("providers.json", "[" + String.join(",", entries) + "]");
    }

    private static String chainOf(String... links) {
        return "{'models':{'default':[" + String.join(",", links) + "]}}";
    }

    private Config load() {
        return Config.load(dir, Map.of("FREYA_API_KEY", "general"));
    }

    private List<String> asked() {
        return load().effectiveChain().stream().map(Model::key).toList();
    }

    private void assertRefused(String... words) {
        assertThatThrownBy(this::asked)
                .isInstanceOf(FreyaException.class)
                .hasMessageContainingAll(words)
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'url':'http://local.test/secret'         | [0].url may be the server's address
            'apiBase':'http://local.test'            | [0].apiBase may be
            'base-url':'http://local.test'           | [0].base-url would be ignored; did you mean "baseURL"
            'bsaeURL':'x'                            | [0].bsaeURL would be ignored
            'host':'box'                             | [0].host may be
            'port':11434                             | [0].port may be
            'baseURL':'','endpoint':'box'            | [0].endpoint may be
            '地址':'192.168.1.5'                     | [0].地址 may be
            'where':'box:8080/v1'                    | [0].where may be
            'options':{'baseURL':'http://box'}       | [0].options.baseURL may be
            'models':[{'id':'m','url':'http://box'}] | [0].models[0].url may be
            'baseURL':'http://a','baseUrl':'http://b'| [0].baseUrl is also on line 1, with another value
            'baseURL':'http://a','api-key':'secret'  | [0].api-key would be ignored
            'baseURL':'http://a','model':'m'         | [0].model would be ignored; did you mean "models"
            """)
    void aKeyThatMayDecideWherePromptsGoIsNamed(String fields, String message) throws IOException {
        providers("{'id':'p','type':'openai'," + fields + "}", CLOUD);
        assertRefused("providers.json, line 1: " + message);
    }

    @Test
    void aBlankAddressDoesNotHideAnotherSpellingOfIt() throws IOException {
        providers("{'id':'p','type':'openai','baseUrl':'http://box','baseURL':'','models':[{'id':'m'}]}");
        assertThat(load().models().get(0).endpoint().baseUrl()).isEqualTo("http://box");
    }

    @Test
    void aNoteDoesNotKeepAProviderFromItsVendor() throws IOException {
        providers("{'id':'p','type':'openai','comment':'For work.','enabled':true,'models':[{'id':'m'}]}");
        assertThat(load().models().get(0).endpoint().baseUrl()).isEqualTo("https://api.openai.com/v1");
    }

    @Test
    void aProviderWithNoKnownUrlNeedsOne() throws IOException {
        providers("{'id':'p','type':'ollama'}");
        assertRefused("needs a baseURL, because no URL is known for the type ollama");
        providers("{'id':'deepseek','type':'openai','apiKey':'secret'}");
        assertRefused("it is named deepseek, but would be sent to https://api.openai.com/v1");
        providers("{'id':'p','type':'tide'}");
        assertThatThrownBy(() -> Config.load(dir, Map.of(), new Protocol("tide", "")))
                .hasMessageContaining("no URL is known for the type tide");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "freya.json.txt",
                "freya.json.json",
                "freya.jsonc",
                "freya.yaml",
                "freya",
                "freya (1).json",
                "freyja.json",
                "ferya.json",
                "freya-lab.json",
                "config.json"
            })
    void aChainInAMisnamedFileIsNamed(String name) throws IOException {
        write(name, chainOf(LINK));
        assertRefused(name + " would be ignored; rename it to", "freya.json");
    }

    @Test
    void aNameInAnotherCaseIsReadWhereTheSystemAllowsAndElseNamed() throws IOException {
        write("Freya.json", chainOf(LINK));
        if (Files.exists(dir.resolve("freya.json"))) {
            assertThat(asked()).containsExactly("local:small");
        } else {
            assertRefused("Freya.json would be ignored");
        }
    }

    @Test
    void aSecondCopyOrAFileOneFolderUpIsNamed() throws IOException {
        write("../freya.json", chainOf(LINK));
        assertRefused("freya.json would be ignored");
        write("freya.json", "{}");
        write("freya.json.txt", chainOf(LINK));
        assertRefused("freya.json.txt would be ignored");
    }

    @ParameterizedTest
    @ValueSource(strings = {"freya.json.bak", "freya.json~", ".freya.json.swp", "freya.example.json", "plugins.json"})
    void aFileThatWasPutAsideOrIsFreyasOwnIsLeftAlone(String name) throws IOException {
        write(name, chainOf(LINK));
        assertThat(asked()).containsExactly("cloud:big");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'model':{'default':[LINK]}}                             | model would be ignored
            {'modles':{'default':[LINK]}}                            | modles would be ignored
            {'model':'local:small','models':{'default':[]}}          | model would be ignored
            {'models':{'defaults':[LINK]}}                           | models.defaults would be ignored
            {'models':{'default':[],'chat':[LINK]}}                  | models.chat would be ignored
            {'models.default':[LINK]}                                | models.default would be ignored
            {'defaultModel':'small'}                                 | defaultModel would be ignored
            {'agent':{'models':{'default':[LINK]}}}                  | agent would be ignored
            {'models':{'default':[LINK]},'models':{'default':[]}}    | models is also on line 1
            {'models':{'default':[{'provder':'local','model':'big'}]}} | default[0].provder would be ignored
            {'models':{'default':[{'vendor':'local','model':'big'}]}}  | default[0].vendor would be ignored
            {'models':{'default':[{'provider':'cloud','model':'big','baseURL':'http://box'}]}} | baseURL may be
            """)
    void aChainUnderAnotherKeyIsNamed(String json, String message) throws IOException {
        write("freya.json", json.replace("LINK", LINK));
        assertRefused("freya.json, line 1: ", message);
    }

    @Test
    void freyasEmptyChainAndItsOtherChainsAreNoDoubt() throws IOException {
        write("freya.json", "{'server':{'port':3000},'models':{'default':[],'image':[" + LINK + "],'audio':[]}}");
        assertThat(asked()).containsExactly("cloud:big");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{'id':'a'，'x':1}] | it has ， (U+FF0C, FULLWIDTH COMMA); type a plain , in its place
            [{'x':1，'id':'a'}] | it has ， (U+FF0C, FULLWIDTH COMMA)
            [{'id'：'a'}]       | it has ： (U+FF1A, FULLWIDTH COLON); type a plain : in its place
            [{'id':“secret”}]   | it has “ (U+201C, LEFT DOUBLE QUOTATION MARK); type a plain " in its place
            [{'id':\u00a0'a'}]  | (U+00A0, NO-BREAK SPACE); type a plain space in its place
            [{\u200b'id':'a'}]  | (U+200B, ZERO WIDTH SPACE); delete it
            """)
    void aCharacterFromAnotherKeyboardIsNamedWithItsCure(String json, String message) throws IOException {
        write("providers.json", json);
        assertRefused(message);
        Files.writeString(dir.resolve("providers.json"), json.replace('\'', '"'), UTF_16);
        assertRefused(message);
    }

    @Test
    void aLinkToADeletedProviderIsPassedOverAndItsKeyGoesToNoOther() throws IOException {
        providers(LOCAL);
        write("freya.json", chainOf("{'provider':'gone','model':'m'}", LINK));

        assertThat(asked()).containsExactly("local:small");
        assertThat(load().chain().get(0).endpoint().apiKey()).isEmpty();
        assertThat(load().passedOver().get(0).message())
                .contains("model \"m\" is passed over", "is \"gone\", but providers.json has no such provider");
    }

    @Test
    void aMistypedProviderIsNotTakenForADeletedOne() throws IOException {
        write("freya.json", chainOf(LINK.replace("local", "locl"), "{'provider':'cloud','model':'big'}"));
        assertRefused("default[0].provider is not the id of any provider; did you mean \"local\"?");

        write("freya.json", chainOf(LINK.replace("local", "local2"), LINK));
        assertThat(asked()).containsExactly("local:small");
    }

    @Test
    void nothingOutsideTheChainTakesThePlaceOfWhatIsPassedOver() throws IOException {
        write("freya.json", chainOf("{'provider':'gone','model':'big'}"));
        assertRefused("no model is left to ask", "\"gone\"");
        assertThat(load().find("local/small")).isPresent();

        write("freya.json", "{}");
        providers(LOCAL.replace("local.test", "my_box"), CLOUD);
        assertRefused("no model is left to ask", "provider \"local\" is passed over");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'model':'small'}", "{'id':'small','name':'Small'}", "{'provider':'','model':'SMALL'}"})
    void aLinkWithNoProviderMeansTheOneThatListsItsModel(String link) throws IOException {
        write("freya.json", chainOf(link));
        assertThat(asked()).containsExactly("local:small");
        assertThat(load().chain().get(0).endpoint().apiKey()).isEqualTo("general");

        providers(CLOUD.replace("big", "small"), LOCAL);
        assertRefused("several providers list the model");
        providers(CLOUD);
        assertRefused("no provider lists the model");
    }

    @Test
    void aVendorsNameAsTheTypeMeansOpenAisProtocolAtThatVendor() throws IOException {
        providers(
                "{'id':'d','type':'DeepSeek','models':[{'id':'m'}]}",
                LOCAL.replace("{'id':'local'", "{'id':'local','type':'ollama'"));
        assertThat(load().models())
                .extracting(model ->
                        model.endpoint().protocol() + " " + model.endpoint().baseUrl())
                .containsExactly("openai https://api.deepseek.com", "openai http://local.test");
    }

    @ParameterizedTest
    @ValueSource(strings = {"my_box:11434/v1", "my_box", "模型.test/v1"})
    void aHostThatJavaCannotUseIsPassedOverWithTheCure(String host) throws IOException {
        providers(CLOUD.replace("cloud.test", host), LOCAL);
        write("freya.json", chainOf("{'provider':'cloud','model':'big'}", LINK));

        assertThat(asked()).containsExactly("local:small");
        assertThat(load().passedOver().get(0).message()).contains("provider \"cloud\"", "use the host's IP address");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"END|END", "\\n|'\n'"})
    void oneStopSequenceNeedsNoList(String written, String meant) throws IOException {
        providers(LOCAL.replace("'small'", "'small','stopSequences':'" + written + "'"));
        assertThat(load().models().get(0).settings()).containsEntry("stopSequences", List.of(meant));
    }

    @ParameterizedTest
    @ValueSource(strings = {"'id':'local'", "'id':'my-ollama'", "'id':'p1','name':'DeepSeek','baseURL':''"})
    void aProviderThatIsNamedAfterAnotherServerNeedsAUrl(String fields) throws IOException {
        providers("{" + fields + ",'type':'openai','apiKey':'secret','models':[{'id':'m'}]}");
        assertRefused("needs a baseURL");
    }

    @Test
    void aMistypedLocalProviderDoesNotHandThePromptToTheNextOne() throws IOException {
        String cloudLink = "{'provider':'cloud','model':'big'}";
        write("freya.json", chainOf("{'provider':'locl','model':'unlisted'}", cloudLink));
        assertRefused("did you mean \"local\"?");

        write("freya.json", chainOf(LINK, cloudLink));
        providers(CLOUD, LOCAL.replace("'baseURL'", "'type':'olama','baseURL'"));
        assertRefused("did you mean \"ollama\"?");
    }

    @Test
    void aDisabledProviderIsNotAsked() throws IOException {
        providers(CLOUD.replace("'baseURL'", "'enabled':false,'baseURL'"), LOCAL);
        write("freya.json", chainOf("{'provider':'cloud','model':'big'}", LINK));
        assertThat(asked()).containsExactly("local:small");
    }

    @Test
    void aChainInAHiddenFileIsNamed() throws IOException {
        write(".freya.json", chainOf(LINK));
        assertRefused(".freya.json would be ignored");
    }
}
