package freyalab.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Endpoint;
import freyalab.config.Model;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest {
    private static final String KEY = "sk-Zq81mXw4Tt07LbNc55";

    private final Secrets secrets = new Secrets(List.of(
            new Model(new Endpoint("a", Endpoint.Protocol.OPENAI, "http://a.invalid", KEY, "a"), "m", Map.of())));

    @Test
    void aPartOfAKeyIsCoveredAtAnyDepth() {
        var event = Events.tree(Map.of("removed", List.of(Map.of("text", "it starts sk-Zq81mXw..."))));
        assertThat(secrets.hide(event)).hasToString("{\"removed\":[{\"text\":\"it starts **********...\"}]}");
    }

    @Test
    void aKeyInPiecesShowsSevenCharactersAtMost() {
        for (int size = 1; size <= KEY.length(); size++) {
            Secrets.Veil veil = secrets.veil();
            var shown = new StringBuilder();
            for (int i = 0; i < KEY.length(); i += size) {
                shown.append(veil.next(KEY.substring(i, Math.min(KEY.length(), i + size))));
            }
            assertThat(shown.substring(7)).isEqualTo("*".repeat(KEY.length() - 7));
        }
    }
}
