package freyalab.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.config.Endpoint.Protocol;
import freyalab.kit.text.UsageException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentEnvironmentTest {
    private static final String ORIGIN = "http://127.0.0.1:1";
    private static final String KEY = "the-users-own-key";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "OPENAI_API_KEY",
                "ANTHROPIC_API_KEY",
                "ANTHROPIC_AUTH_TOKEN",
                "CLAUDE_CODE_OAUTH_TOKEN",
                "AZURE_OPENAI_KEY",
                "dashscope_api_key",
                "ZHIPUAI_APIKEY",
                "OPENAI_API_KEY_2",
                "OPENROUTER_KEYS",
                "QIANFAN_SK",
                "AWS_SECRET_ACCESS_KEY",
                "AWS_ACCESS_KEY_ID",
                "AWS_BEARER_TOKEN_BEDROCK",
                "GOOGLE_APPLICATION_CREDENTIALS",
                "HF_TOKEN",
                "SPRING_AI_OPENAI_API_KEY"
            })
    void aKeyIsTakenOutAndSoIsAnyCopyOfIt(String name) {
        var environment = openAi(Map.of(name, KEY, "HEADERS", "Authorization: " + KEY));

        assertThat(environment.at(ORIGIN).toString()).doesNotContain(KEY);
        assertThat(environment.removed()).containsExactlyInAnyOrder(name, "HEADERS");
        assertThat(environment.withoutKeys().apply("it printed " + KEY)).doesNotContain(KEY);
    }

    @Test
    void aValueThatLooksLikeAKeyIsTakenOutUnderAnyName() {
        assertThat(openAi(Map.of("MINE", "sk-" + "a1".repeat(16))).at(ORIGIN)).doesNotContainKey("MINE");
    }

    @Test
    void otherSettingsStay() {
        var user = Map.of("PATH", "/bin", "VIRTUAL_ENV", "/v", "MAX_TOKENS", "100", "MONKEY", "m", "OPENAI_MODEL", "o");

        assertThat(openAi(user).at(ORIGIN)).containsAllEntriesOf(user);
    }

    @Test
    void aKeysFolderOrAShortSecretDoesNotTakeThePathWithIt() {
        var user = Map.of("TLS_KEY", "/usr/lib/postgresql", "DB_SECRET", "postgres", "PATH", "/usr/lib/postgresql/bin");

        assertThat(openAi(user).at(ORIGIN)).containsKey("PATH");
    }

    @Test
    void theServersAddressReplacesTheUsersAndGoesThroughNoProxy() {
        var user = Map.of("OPENAI_BASE_URL", "https://vendor.invalid", "NO_PROXY", "office.invalid");

        assertThat(openAi(user).at(ORIGIN))
                .containsEntry("OPENAI_BASE_URL", ORIGIN + "/v1")
                .containsEntry("no_proxy", "office.invalid,127.0.0.1")
                .containsKey("OPENAI_API_KEY")
                .doesNotContainKey("ANTHROPIC_API_KEY");
        assertThat(new AgentEnvironment(user, List.of(), Protocol.ANTHROPIC).at(ORIGIN))
                .containsEntry("ANTHROPIC_BASE_URL", ORIGIN)
                .containsKeys("ANTHROPIC_API_KEY", "OPENAI_API_KEY");
    }

    @Test
    void aKeptKeyReachesTheAgentButNoReport() {
        var environment = new AgentEnvironment(Map.of("MAPS_KEY", KEY), List.of("MAPS_KEY"), Protocol.OPENAI);

        assertThat(environment.at(ORIGIN)).containsEntry("MAPS_KEY", KEY);
        assertThat(environment.withoutKeys().apply(KEY)).doesNotContain(KEY);
    }

    @Test
    void aPasswordReachesTheAgentButNoReport() {
        var environment = openAi(Map.of("PGPASSWORD", KEY));

        assertThat(environment.at(ORIGIN)).containsEntry("PGPASSWORD", KEY);
        assertThat(environment.withoutKeys().apply(KEY)).doesNotContain(KEY);
    }

    @Test
    void aKeyThatIsTypedInPlaceOfItsNameIsNotRepeated() {
        assertThatThrownBy(() -> new AgentEnvironment(Map.of(), List.of(KEY), Protocol.OPENAI))
                .isInstanceOf(UsageException.class)
                .hasMessageNotContaining(KEY);
    }

    private static AgentEnvironment openAi(Map<String, String> user) {
        return new AgentEnvironment(user, List.of(), Protocol.OPENAI);
    }
}
