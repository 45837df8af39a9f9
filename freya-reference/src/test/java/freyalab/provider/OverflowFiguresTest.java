package freyalab.provider;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.support.Json;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverflowFiguresTest {
    private static ModelException overflow(int status, String words) {
        // Servers in Go escape the sign.
        String body = Json.MAPPER.writeValueAsString(Map.of("error", Map.of("message", words)));
        var server = new FakeServer(body.replace(">", "\\u003e"));
        server.status = status;
        ModelException failure = server.failure();
        assertThat(failure.kind()).isEqualTo(ErrorKind.OVERFLOW);
        return failure;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "This model's maximum context length is 2048 tokens. However, you requested 9000 tokens (500 reply).",
                "This endpoint's maximum context length is 2,048 tokens. However, you requested about 9,000 tokens.",
                "request (9000 tokens) exceeds the available context size (2048 tokens), try increasing it",
                "The input token count (9000) exceeds the maximum number of tokens allowed (2048).",
                "You passed 8500 input tokens and requested 500 output tokens. However, the model's context length is "
                        + "only 2048 tokens, resulting in a maximum input length of 1548 tokens.",
                "This model's maximum context length is 2048 tokens. However, you requested 500 output tokens and your "
                        + "prompt contains at least 8500 input tokens.",
                "prompt is too long: 9000 tokens > 2048 maximum",
                "input length and `max_tokens` exceed context limit: 8500 + 500 > 2048, decrease input length",
                "This model's maximum prompt length is 2048 but the request contains 9000 tokens.",
                "prompt token count of 9000 exceeds the limit of 2048",
                "Your request exceeded model token limit: 2048 (requested: 9000)",
                "Prompt contains 9000 tokens and 0 draft tokens, too large for model with 2048 maximum context length",
                "The input (9000 tokens) is longer than the model's context length (2048 tokens).",
                "Input length 9000 exceeds the maximum allowed input length of 2048 tokens.",
                "Input tokens exceed the configured limit of 2048 tokens. Your messages resulted in 9000 tokens.",
                "Please reduce the length of the messages or completion. Current length is 9000 while limit is 2048",
                "`inputs` tokens + `max_new_tokens` must be <= 2048. Given: 8500 `inputs` tokens and 500 "
                        + "`max_new_tokens`"
            })
    void anOverflowCarriesTheFiguresThatTheServerNamed(String words) {
        ModelException overflow = overflow(400, words);
        assertThat(overflow.window()).hasValue(2048);
        assertThat(overflow.tokens()).hasValue(9000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<400> InternalError.Algo.InvalidParameter: Range of input length should be [1, 30720]",
                "the model's context length is only 30720 tokens",
                "the model is loaded with context length of only 30720 tokens"
            })
    void someServersNameOnlyTheWindow(String words) {
        ModelException overflow = overflow(400, words);
        assertThat(overflow.window()).hasValue(30720);
        assertThat(overflow.tokens()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "the prompt is too long",
                "no user query found in messages",
                "prompt too long; exceeded max context length by 900 tokens",
                "invalid params, context window exceeds limit (2013)"
            })
    void figuresThatWereNotNamedAreUnknown(String words) {
        ModelException overflow = overflow(500, words);
        assertThat(overflow.window()).isEmpty();
        assertThat(overflow.tokens()).isEmpty();
    }

    @Test
    void aNumberTooLargeForAWindowIsNotRead() {
        assertThat(overflow(400, "maximum context length is 99999999999999 tokens")
                        .window())
                .isEmpty();
    }
}
