package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.contract.ContractRunner;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Verdict;
import freyalab.kit.lab.Lab;
import freyalab.kit.text.Text;
import freyalab.support.Json;
import freyalab.support.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * The verdicts of a run that has not finished, one JSON line each, so that the same command resumes. A verdict belongs
 * to the exact text of the student's work, so a changed file is marked again.
 */
final class Journal {
    private static final int VERSION = 1;

    record Line(int version, String key, @Nullable String rejected, List<Result> results) {}

    record Result(RuleResult.Status status, String message, String output) {}

    private final Path file;
    private final long seed;
    private final Map<String, Line> lines = new ConcurrentHashMap<>();
    private boolean writable = true;

    /** @param file named after everything else that decides a verdict */
    Journal(Path file, long seed) throws IOException {
        this.file = file;
        this.seed = seed;
        if (Files.isRegularFile(file)) {
            new String(Files.readAllBytes(file), UTF_8).lines().forEach(this::load);
        }
    }

    private void load(String text) {
        try {
            Line line = Json.MAPPER.readValue(text, Line.class);
            if (line != null && line.version() == VERSION) {
                lines.put(line.key(), line);
            }
        } catch (JacksonException cutShort) {
            // That answer is marked again.
        }
    }

    Optional<Verdict> find(Job job) {
        return Optional.ofNullable(lines.get(job.key())).map(line -> verdict(job.lab(), line));
    }

    private Verdict verdict(Lab<?> lab, Line line) {
        if (line.rejected() != null) {
            return new Verdict.Rejected(line.rejected());
        }
        List<Rule> rules = ContractRunner.rules(lab);
        return new Verdict.Ran(IntStream.range(0, rules.size())
                .mapToObj(i -> {
                    Result result = line.results().get(i);
                    return new RuleResult(rules.get(i), seed, result.status(), result.message(), result.output());
                })
                .toList());
    }

    synchronized void add(Job job, Verdict verdict) {
        var line = new Line(
                VERSION,
                job.key(),
                verdict instanceof Verdict.Rejected rejected ? rejected.reason() : null,
                verdict.results().stream()
                        .map(result -> new Result(result.status(), result.message(), result.output()))
                        .toList());
        try {
            if (writable) {
                // On a new line, because an interrupted run may have left half of one.
                PrivateFiles.appendLine(file, "\n" + Json.MAPPER.writeValueAsString(line));
            }
        } catch (IOException e) {
            writable = false;
            System.err.println(Text.plain(tr("lab: this run cannot be resumed, as %s cannot be written", file)));
        }
    }

    void delete() {
        file.toFile().delete();
    }
}
