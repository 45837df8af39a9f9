package freyalab.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.config.Endpoint.Protocol;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest {
    /** In the shape that Freya writes, with keys that mean nothing here. */
    private static final String PROVIDERS = """
            [{'id':'deep','name':'深度','type':'openai','baseURL':'https://deep.test/v1','apiKey':'','models':[
               {'id':'chat','name':'','inputPrice':2,'outputPrice':8,'cachedInputPrice':0.5,'contextWindow':128000,
                'contextTokens':0,'maxTokens':4096,'capabilities':['text','Image'],'topP':null,'colour':'blue'}]},
             {'id':'google','name':'G','type':'gemini','baseURL':'','apiKey':'','models':[{'id':'flash'}]},
             {'id':'plugin','type':'other','baseURL':'other://x','models':[{'id':'x'}]}]""";

    private static final String FREYA = """
            {'server':{'port':3000},'log':{'console':{'error':true},'llm':true},
             'contextManagement':{'keepRecentTurns':3,'preCompressThreshold':0.9,'summarizeEnabled':false},
             'models':{'default':[{'provider':'deep','model':'chat','name':'Chat'},{'provider':'google','model':'pro'}],
                       'image':[],'audio':[]}}""";

    @TempDir
    Path dir;

    private Config load(String providers, String freya, Map<String, String> env) throws IOException {
        Files.writeString(dir.resolve("providers.json"), providers.replace('\'', '"'));
        Files.writeString(dir.resolve("freya.json"), freya.replace('\'', '"'));
        return Config.load(dir, env);
    }

    @Test
    void aProtocolFromOutsideIsKnownOnlyToTheCallThatGivesIt() throws IOException {
        var tide = new Protocol("tide", "https://tide.test");
        String chain = "{'models':{'default':[{'provider':'p','model':'m'}]}}";
        assertThatThrownBy(() ->
                        load("[{'id':'p','type':'TIDE'}]", chain, Map.of()).effectiveChain())
                .hasMessageContaining("providers.json, line 1: [0].type must be one of: openai, gemini");

        assertThat(Config.load(dir, Map.of(), tide).chain().get(0).endpoint())
                .returns(tide, Endpoint::protocol)
                .returns("https://tide.test", Endpoint::baseUrl);
        assertThatThrownBy(() -> Config.load(dir, Map.of(), new Protocol("wave", "https://wave.test"))
                        .effectiveChain())
                .hasMessageContaining(
                        "providers.json, line 1: [0].type must be one of: openai, gemini, anthropic, wave");
    }

    private List<String> keys(String providers, Map<String, String> env) throws IOException {
        return load(providers, FREYA, env).chain().stream()
                .map(model -> model.endpoint().apiKey())
                .toList();
    }

    @Test
    void missingFilesMeanDefaults() {
        assertThat(Config.load(dir.resolve("none"), Map.of())).isEqualTo(Config.DEFAULTS);
    }

    @Test
    void freyasOwnFilesLoadUnchanged() throws IOException {
        Config config = load(PROVIDERS, FREYA, Map.of());
        assertThat(config.chain()).extracting(Model::key).containsExactly("deep:chat", "google:pro");
        assertThat(config.models()).extracting(Model::key).containsExactly("deep:chat", "google:flash", "google:pro");
        assertThat(config.context()).isEqualTo(new ContextSettings(true, false, 0.9, 0.65, 3, 15, 100, 150, 10));
        assertThat(config.logRequests()).isTrue();

        Model chat = config.find("chat").orElseThrow();
        assertThat(chat.window()).isEqualTo(128_000);
        assertThat(chat.accepts("image")).isTrue();
        assertThat(chat.settings()).containsEntry("maxTokens", 4096).doesNotContainKeys("colour", "topP");
        assertThat(config.find("google:flash").orElseThrow().endpoint())
                .returns(Protocol.GEMINI, Endpoint::protocol)
                .returns("https://generativelanguage.googleapis.com", Endpoint::baseUrl);
    }

    @Test
    void aFileAsWindowsSavesItOrAPersonSpellsItReadsTheSame() throws IOException {
        Config clean = load(PROVIDERS, FREYA, Map.of());
        String typed = PROVIDERS
                .replace("baseURL", "baseUrl")
                .replace("maxTokens", "max_tokens")
                .replace("gemini", "Gemini");
        assertThat(load("\uFEFF" + typed.replace("\n", "\r\n"), FREYA, Map.of()))
                .isEqualTo(clean);
        assertThat(load(PROVIDERS, FREYA.replace("deep", "Deep").replace("chat", "CHAT"), Map.of()))
                .isEqualTo(clean);
        Files.writeString(dir.resolve("freya.json"), FREYA.replace('\'', '"'), UTF_16);
        assertThat(Config.load(dir, Map.of())).isEqualTo(clean);
    }

    @Test
    void bothFilesMayStateTheirVersion() throws IOException {
        Config clean = load(PROVIDERS, FREYA, Map.of());
        String providers = "{'formatVersion':1,'providers':" + PROVIDERS + "}";
        assertThat(load(providers, "{'formatVersion':1," + FREYA.substring(1), Map.of()))
                .usingRecursiveComparison()
                .ignoringFields("passedOver.message")
                .isEqualTo(clean);
    }

    @Test
    void theGeneralKeyGoesOnlyToTheFirstProviderAndOnlyIfThatHasNone() throws IOException {
        var env = Map.of("FREYA_API_KEY", "general\n");
        assertThat(keys(PROVIDERS, env)).containsExactly("general", "");
        assertThat(keys(PROVIDERS.replaceFirst("'apiKey':''", "'apiKey':'own'"), env))
                .containsExactly("own", "");
        assertThat(keys(PROVIDERS.replace("'apiKey':''", "'apiKeyEnv':'UNSET'"), env))
                .containsExactly("", "");
        assertThat(Endpoint.at(Protocol.OPENAI, "http://models.test", env).apiKey())
                .isEqualTo("general");
    }

    @Test
    void aKeyMayBeNamedByAnEnvironmentVariableAndIsNeverPrinted() throws IOException {
        Config config = load(
                PROVIDERS.replace("'apiKey':''", "'apiKey':'old','apiKeyEnv':'MY_KEY'"),
                FREYA,
                Map.of("MY_KEY", "secret"));
        assertThat(config.chain().get(0).endpoint())
                .returns("secret", Endpoint::apiKey)
                .returns("MY_KEY", Endpoint::keySetting);
        assertThat(config.toString()).doesNotContain("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'apiKey':''    | 'apiKey':secret         | providers.json, line 1: the file is not valid JSON: text must stand in double quotes
            'apiKey':''    | 'apiKey':['secret']     | providers.json, line 1: [0].apiKey must be text
            'apiKey':''    | 'apiKeyEnv':'sk-secret' | providers.json, line 1: [0].apiKeyEnv must be the name of an
            https://deep   | https://me:secret@deep  | providers.json, line 1: [0].baseURL must look like
            'id':'chat',   | ""                      | providers.json, line 2: [0].models[0].id is missing
            4096           | '4096'                  | providers.json, line 3: [0].models[0].maxTokens must be a number
            4096           | 40.5                    | line 3: [0].models[0].maxTokens must be a whole number
            4096           | 1e99                    | line 3: [0].models[0].maxTokens must be from 0 to 2147483647
            'topP':null    | 'topP':2                | line 3: [0].models[0].topP must be from 0 to 1
            'topP':null    | 'toolProtocol':'xml'    | line 3: [0].models[0].toolProtocol must be one of: native, text
            'blue'         | 'blue',                 | providers.json, line 3: the file is not valid JSON: the comma
            0.9            | NaN                     | freya.json, line 2: the file is not valid JSON: NaN and Infinity are not
            'id':'plugin'  | 'id':'deep'             | providers.json, line 5: [2].id is already the id of an earlier
            {'id':'x'}]}]  | ""                      | providers.json, line 5: the file is not valid JSON: it ends before
            {'id':'x'}]}]  | ]}] []                  | providers.json, line 5: the file goes on after its last bracket
            'llm':true     | 'llm':'yes'             | freya.json, line 1: log.llm must be true or false
            0.9            | 90                      | freya.json, line 2: contextManagement.preCompressThreshold must be from
            {'server'      | {'formatVersion':2,'s'  | freya.json, line 1: formatVersion is newer than 1
            """)
    void aBrokenFileGetsItsNameLineAndCauseAndIsLeftAlone(String good, String bad, String message) throws IOException {
        String providers = PROVIDERS.replace(good, bad);
        assertThatThrownBy(() -> load(providers, FREYA.replace(good, bad), Map.of()))
                .isInstanceOf(FreyaException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret")
                .hasNoCause();
        assertThat(dir.resolve("providers.json")).content(UTF_8).isEqualTo(providers.replace('\'', '"'));
    }

    @Test
    void aFileOfTheWrongKindIsNamed() throws IOException {
        assertThatThrownBy(() -> load("", "{}", Map.of()))
                .hasMessageContaining("providers.json, line 1: the file is empty");
        assertThatThrownBy(() -> load("{}", "{}", Map.of())).hasMessageContaining("must be a list of providers");
        assertThatThrownBy(() -> load("[]", "[]", Map.of()))
                .hasMessageContaining("freya.json, line 1: the file must be an object");
        assertThatThrownBy(() -> load("[]", " ".repeat(5 << 20), Map.of())).hasMessageContaining("limit of 4 MiB");
        Files.createDirectories(dir.resolve("other/freya.json"));
        assertThatThrownBy(() -> Config.load(dir.resolve("other"), Map.of())).hasMessageStartingWith("cannot read");
    }
}
