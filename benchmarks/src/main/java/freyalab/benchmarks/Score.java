package freyalab.benchmarks;

import freyalab.kit.text.Text;
import java.math.BigDecimal;
import java.math.MathContext;

/**
 * What one operation of one variant cost.
 *
 * @param error half the width of JMH's 99.9% confidence interval
 * @param bytes allocated, by all threads
 */
record Score(double micros, double error, double cpuMicros, double bytes) {
    String time() {
        return Text.format("%s ±%.0f%%", round(micros), 100 * error / micros);
    }

    String allocated() {
        return Text.format("%,.0f", bytes);
    }

    double timesAsLongAs(Score other) {
        return micros / other.micros;
    }

    static String round(double value) {
        return BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
    }
}
