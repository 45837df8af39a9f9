package freyalab.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.support.KeyRedactor;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StreamRedactorTest {
    private static final String KEY = "sk-Zq81mXw4Tt07LbNc55";

    private final KeyRedactor keys = StreamRedactor.asterisks(List.of(
            new Model(new Endpoint("a", Endpoint.Protocol.OPENAI, "http://a.invalid", KEY, "a"), "m", Map.of())));

    @Test
    void aPartOfAKeyIsCoveredAtAnyDepth() {
        var event = Events.tree(Map.of("removed", List.of(Map.of("text", "it starts sk-Zq81mXw..."))));
        assertThat(keys.redact(event)).hasToString("{\"removed\":[{\"text\":\"it starts **********...\"}]}");
    }

    @Test
    void aKeyInPiecesShowsSevenCharactersAtMost() {
        for (int size = 1; size <= KEY.length(); size++) {
            StreamRedactor redactor = new StreamRedactor(keys);
            var shown = new StringBuilder();
            for (int i = 0; i < KEY.length(); i += size) {
                shown.append(redactor.next(KEY.substring(i, Math.min(KEY.length(), i + size))));
            }
            assertThat(shown.substring(7)).isEqualTo("*".repeat(KEY.length() - 7));
        }
    }
}
