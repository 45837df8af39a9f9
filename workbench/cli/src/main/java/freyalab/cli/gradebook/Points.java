package freyalab.cli.gradebook;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** What an assignment is worth on a platform, and how the teacher's language writes that number. */
record Points(BigDecimal max, boolean decimalComma) {
    /** Empty unless it is a number above zero. Neither platform exports a separator for thousands. */
    static Optional<Points> parse(String cell) {
        return Optional.of(cell.strip())
                .filter(Points::isNumber)
                .map(text -> new Points(new BigDecimal(text.replace(',', '.')), text.contains(",")))
                .filter(points -> points.max.signum() > 0);
    }

    static boolean isNumber(String cell) {
        return cell.strip().matches("\\d{1,12}([.,]\\d{1,12})?");
    }

    /** The same share of these points, to two decimals. */
    String share(int score, int maxScore) {
        BigDecimal share = max.multiply(BigDecimal.valueOf(score))
                .divide(BigDecimal.valueOf(Math.max(maxScore, 1)), 2, RoundingMode.HALF_UP);
        // Moodle skips a grade that rounding has lifted above the maximum.
        return written(share.min(max));
    }

    String written(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString().replace('.', decimalComma ? ',' : '.');
    }
}
