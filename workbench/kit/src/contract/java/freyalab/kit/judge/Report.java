package freyalab.kit.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.text.Digest;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;

/**
 * How one rule ended, as a child JVM tells its parent in one line. The learner's code can write to the same pipe, so
 * each line is signed together with its number. A line that is made up, changed or repeated does not count.
 *
 * @param rule its id; empty if the JVM was stopped, and can run no more rules
 * @param recording as JSON; empty unless the assignment asked for one
 */
record Report(Status status, String message, String output, String rule, String recording) {
    static Report fatal(Status status, String message) {
        return new Report(status, message, "", "", "");
    }

    boolean fatal() {
        return rule.isEmpty();
    }

    static Optional<Report> parse(String line, String key, int number) {
        String text = line.substring(line.indexOf(' ') + 1);
        if (!line.equals(signed(text, key, number))) {
            return Optional.empty();
        }
        String[] fields = text.split(" ", -1);
        return Optional.of(new Report(
                Status.valueOf(fields[0]),
                URLDecoder.decode(fields[1], UTF_8),
                URLDecoder.decode(fields[2], UTF_8),
                fields[3],
                URLDecoder.decode(fields[4], UTF_8)));
    }

    String toLine(String key, int number) {
        String text = String.join(
                " ",
                status.name(),
                URLEncoder.encode(message, UTF_8),
                URLEncoder.encode(output, UTF_8),
                rule,
                URLEncoder.encode(recording, UTF_8));
        return signed(text, key, number);
    }

    private static String signed(String text, String key, int number) {
        return Digest.of(String.join(" ", key, String.valueOf(number), text, key)) + " " + text;
    }

    RuleResult about(Rule asked, long seed) {
        return new RuleResult(asked, seed, status, message, output);
    }
}
