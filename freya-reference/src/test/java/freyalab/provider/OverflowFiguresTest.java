package freyalab.provider;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverflowFiguresTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "This model's maximum context length is 2048 tokens. However, you requested 9000 tokens (500 reply).",
                "{\"error\":{\"code\":400,\"message\":\"request (9000 tokens) exceeds the available context size (2048 "
                        + "tokens), try increasing it\",\"type\":\"exceed_context_size_error\",\"n_prompt_tokens\":9000,\"n_ctx\":2048}}",
                "The input token count (9000) exceeds the maximum number of tokens allowed (2048)."
            })
    void anOverflowCarriesTheFiguresThatTheServerNamed(String body) {
        ModelException overflow = OverflowFigures.read("too long", body);
        assertThat(overflow.window()).hasValue(2048);
        assertThat(overflow.tokens()).hasValue(9000);
    }

    @Test
    void figuresThatWereNotNamedAreUnknown() {
        ModelException overflow = OverflowFigures.read("too long", "the prompt is too long");
        assertThat(overflow.window()).isEmpty();
        assertThat(overflow.tokens()).isEmpty();
    }
}
