package freyalab.kit.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Endpoint;
import freyalab.kit.race.PausingList;
import freyalab.support.Json;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValueTextTest {
    private record Tide(String port, Optional<Integer> height) {}

    @Test
    void valuesAreReadable() {
        assertThat(ValueText.of("我\n".getBytes(UTF_8))).isEqualTo("E6 88 91 0A\nas UTF-8: \"我\\n\"");
        assertThat(ValueText.of(new Tide("a\0", Optional.of(3))))
                .isEqualTo("Tide(port=\"a\\u0000\", height=Optional(3))");
        assertThat(ValueText.of(CompletableFuture.completedFuture("hi"))).isEqualTo("a future with \"hi\"");
        assertThat(ValueText.of(CompletableFuture.failedFuture(new IllegalStateException("no"))))
                .isEqualTo("a future that failed with IllegalStateException: no");
    }

    @Test
    void whatCarriesNoMeaningMakesNoDifference(@TempDir Path one, @TempDir Path other) {
        var map = new TreeMap<>(Map.of("a", 1, "b", 2));
        assertSameText(map, map.descendingMap());
        assertSameText(new LinkedHashSet<>(List.of(1, 2)), new LinkedHashSet<>(List.of(2, 1)));
        assertSameText(Json.MAPPER.readTree("{\"a\":1,\"b\":2}"), Json.MAPPER.readTree("{\"b\":2,\"a\":1}"));
        assertSameText(0.1 + 0.2, 0.3);
        assertSameText(one.resolve("notes.txt"), other.resolve("notes.txt"));
        assertSameText((Runnable) () -> {}, (Runnable) System::gc);
    }

    @Test
    void aLongValueIsCutAndSaysSo() {
        String ends = "x".repeat(50_000);
        assertThat(ValueText.of(ends + "a" + ends))
                .hasSizeLessThan(700)
                .contains("99401 more characters")
                .isNotEqualTo(ValueText.of(ends + "b" + ends));
        assertThat(ValueText.of(IntStream.range(0, 1_000).toArray())).contains("11,", "… 976 more …", "999]");

        var endless = new ArrayList<Object>();
        endless.add(endless);
        endless.add(endless);
        assertThat(ValueText.of(endless)).hasSizeLessThan(20_000).contains("…");
    }

    @Test
    void showingAValueDoesNotUseItUp() {
        var paused = new AtomicBoolean();
        assertThat(ValueText.of(new PausingList<>(List.of(1), () -> paused.set(true))))
                .isEqualTo("[1]");
        assertThat(paused).isFalse();

        var stream = new ByteArrayInputStream(new byte[] {65});
        assertThat(ValueText.of(stream)).startsWith("41");
        assertThat(stream.read()).isEqualTo(65);
    }

    @Test
    void aRecordThatHidesItsKeyStillDoes() {
        var endpoint = new Endpoint("tides", Endpoint.Protocol.OPENAI, "http://localhost", "secret-key", "apiKey");
        assertThat(ValueText.of(endpoint)).contains("tides").doesNotContain("secret-key");
    }

    private static void assertSameText(Object one, Object other) {
        assertThat(Identities.strip(ValueText.of(one))).isEqualTo(Identities.strip(ValueText.of(other)));
    }
}
