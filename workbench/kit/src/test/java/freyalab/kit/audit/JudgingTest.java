package freyalab.kit.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JudgingTest {
    private static final List<String> ANSWER = List.of("high", "tide", "你", "🙂");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Welcome!\n> high tide 你🙂\n> ",
                "hi\033[1;32mgh\033[0m ti\r\n   de你🙂",
                "{\"text\":\"high\"}\n{\"text\":\" tide\"}\n{\"text\":\"\\u4f60\\uD83D\\uDE42\"} C:\\users $1",
                "\\u0024\\u005c high tide 你 🙂"
            })
    void anAnswerIsFoundAmongOtherOutput(String out) {
        assertThat(printing(out).showed(ANSWER)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"high 你🙂", "tide high 你🙂", "high tide \uFFFD\uFFFD🙂", "high tide ??", ""})
    void anAnswerWithAPieceMissingOrMovedIsNotFound(String out) {
        assertThat(printing(out).showed(ANSWER)).isFalse();
    }

    @Test
    void twoQuickRetriesInARowAreNoBackoffButOneMayBe() {
        assertThat(ErrorScenarios.hasNoBackoff(millis(0, 5, 10))).isTrue();
        assertThat(ErrorScenarios.hasNoBackoff(millis(0, 300, 305, 310))).isTrue();
        assertThat(ErrorScenarios.hasNoBackoff(millis(0, 5))).isFalse();
        assertThat(ErrorScenarios.hasNoBackoff(millis(0, 5, 505, 510))).isFalse();
    }

    @Test
    void aChunkShowsEachByteThatIsNoWholeCharacter() {
        byte[] bytes = {(byte) 0xA0, '"', (byte) 0xE5, (byte) 0xA5, (byte) 0xBD, '\r', 27, (byte) 0xE4, (byte) 0xBD};
        var chunk = new Exchange.Chunk(Duration.ofMillis(1500), bytes);
        var exchange = new Exchange(1, Duration.ZERO, "/", "", null, null, 200, Map.of(), List.of(chunk));

        assertThat(Evidence.chunks(exchange)).containsExactly("1.500 s  \\xA0\"好\\r\\u001B\\xE4\\xBD");
    }

    @Test
    void aSeedAlwaysGivesTheSameWords() {
        assertThat(new Words(7).next(5))
                .isEqualTo(new Words(7).next(5))
                .doesNotContainAnyElementsOf(new Words(8).next(5));
    }

    private static Run printing(String out) {
        return new Run(List.of(), List.of(), out, "", Run.Ending.EXITED, 0);
    }

    private static List<Duration> millis(long... times) {
        return LongStream.of(times).mapToObj(Duration::ofMillis).toList();
    }
}
