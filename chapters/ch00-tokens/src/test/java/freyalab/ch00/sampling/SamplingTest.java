package freyalab.ch00.sampling;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.support.FreyaException;
import freyalab.token.Sampling;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SamplingTest {
    @Test
    void aSettingOutOfRangeIsRefusedByName() {
        assertThatThrownBy(() -> Sampling.PLAIN.withTemperature(Double.NaN)).hasMessageContaining("temperature");
        assertThatThrownBy(() -> Sampling.PLAIN.withTopK(-1)).hasMessageContaining("top-k");
        assertThatThrownBy(() -> Sampling.PLAIN.withTopP(0)).hasMessageContaining("top-p");
    }

    @Test
    void logitsThatAllowNoTokenAreRefused() {
        var sampler = new SoftmaxSampler(Sampling.PLAIN, new Random(1));
        for (double[] logits :
                List.of(new double[0], new double[] {1, Double.NaN}, new double[] {Double.NEGATIVE_INFINITY})) {
            assertThatThrownBy(() -> sampler.next(logits, List.of())).isInstanceOf(FreyaException.class);
        }
    }
}
