package freyalab.kit.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.contract.RuleResult.Status;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;

/**
 * How one rule ended, as a child JVM tells its parent in one line.
 *
 * @param fatal whether the JVM can run no more rules
 */
record Report(Status status, String message, String output, boolean fatal) {
    static Report fatal(Status status, String message) {
        return new Report(status, message, "", true);
    }

    /** Empty for a line without the password, so that the learner's code cannot print a false result. */
    static Optional<Report> parse(String line, String password) {
        String[] fields = line.split(" ", -1);
        if (fields.length != 5 || !fields[0].equals(password)) {
            return Optional.empty();
        }
        return Optional.of(new Report(
                Status.valueOf(fields[1]),
                URLDecoder.decode(fields[2], UTF_8),
                URLDecoder.decode(fields[3], UTF_8),
                Boolean.parseBoolean(fields[4])));
    }

    String toLine(String password) {
        return String.join(
                " ",
                password,
                status.name(),
                URLEncoder.encode(message, UTF_8),
                URLEncoder.encode(output, UTF_8),
                String.valueOf(fatal));
    }

    RuleResult about(Rule rule, long seed) {
        return new RuleResult(rule, seed, status, message, output);
    }
}
