package freyalab.cli.audit;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.audit.Finding;
import freyalab.kit.audit.Verdict;
import freyalab.kit.text.TextFiles;
import freyalab.kit.text.UsageException;
import freyalab.support.Json;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;

/** The faults that a team knows of: the scenarios that failed in an earlier {@code --json}. */
record Baseline(Set<String> failed) {
    static final Baseline NONE = new Baseline(Set.of());

    private static final int MAX_BYTES = 4 << 20;

    /** @throws UsageException if the file is not such a list */
    static Baseline read(Path file) {
        JsonNode list = parse(file);
        if (!list.isArray()) {
            throw new UsageException(tr("%s is no baseline: it must hold the list that --json prints", file));
        }
        var failed = new HashSet<String>();
        for (int i = 0; i < list.size(); i++) {
            String id = word(list.get(i), "id");
            String verdict = word(list.get(i), "verdict");
            if (id.isEmpty() || Arrays.stream(Verdict.values()).map(Verdict::id).noneMatch(verdict::equals)) {
                throw new UsageException(
                        tr("%s: entry %d needs an \"id\", and a \"verdict\" of pass, fail or skip", file, i + 1));
            }
            if (verdict.equals(Verdict.FAIL.id())) {
                failed.add(id);
            }
        }
        return new Baseline(failed);
    }

    boolean knows(Finding finding) {
        return finding.verdict() == Verdict.FAIL && hadFailed(finding);
    }

    boolean isNewFault(Finding finding) {
        return finding.verdict() == Verdict.FAIL && !hadFailed(finding);
    }

    boolean isFixed(Finding finding) {
        return finding.verdict() == Verdict.PASS && hadFailed(finding);
    }

    private boolean hadFailed(Finding finding) {
        return failed.contains(finding.scenario().id());
    }

    private static JsonNode parse(Path file) {
        try {
            return Json.MAPPER
                    .reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(TextFiles.read(file, MAX_BYTES));
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            throw new UsageException(tr("%s is not valid JSON, or repeats a field, in line %d", file, line));
        }
    }

    private static String word(JsonNode entry, String field) {
        return entry.path(field).stringValue("").strip().toLowerCase(Locale.ROOT);
    }
}
