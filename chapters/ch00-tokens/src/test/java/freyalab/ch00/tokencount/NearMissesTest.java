package freyalab.ch00.tokencount;

import static com.knuddels.jtokkit.api.EncodingType.CL100K_BASE;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The lesson quotes this figure. */
class NearMissesTest {
    @Test
    void weightedWordsCountAKilobyteOfHexAsTwoTokens() {
        assertThat(new NearMisses.WeightedWords(CL100K_BASE).count("0123456789abcdef".repeat(64)))
                .isEqualTo(2);
    }
}
