package freyalab.kit.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            ask ????,   Windows 11, Cp1252,         true
            ask why?,   Windows 11, Cp1252,         false
            ask what??, Windows 11, UTF-8,          false
            ask what??, Linux,      ANSI_X3.4-1968, false
            ask \uFFFD, Linux,      ANSI_X3.4-1968, true
            """)
    void argumentsThatTheSystemDamagedAreRefused(String arguments, String system, String encoding, boolean refused) {
        Throwable thrown = catchThrowable(() -> Streams.requireIntact(arguments, system, encoding));

        assertThat(thrown instanceof UsageException).isEqualTo(refused);
    }
}
