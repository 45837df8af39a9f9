package freyalab.message;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttachmentTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 1000})
    void theSizeIsThatOfTheRawData(int size) {
        String base64 = Base64.getEncoder().encodeToString(new byte[size]);

        assertThat(photo(base64).size()).isEqualTo(size);
        assertThat(photo(base64.replace("=", "")).size()).isEqualTo(size);
    }

    @Test
    void comparingAndMeasuringDoNotReadTheData() {
        Attachment stored = photo("QUJD").backedBy(() -> {
            throw new AssertionError("the data was read");
        });

        assertThat(stored).isEqualTo(photo("QUJD")).hasSameHashCodeAs(photo("QUJD"));
        assertThat(stored).isNotEqualTo(photo("QUJE")).hasToString("Attachment[a.png, image/png, 3 bytes]");
    }

    private static Attachment photo(String base64) {
        return new Attachment("a.png", "image/png", base64, "");
    }
}
