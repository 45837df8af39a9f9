package freyalab.mutation;

import freyalab.kit.text.TextFiles;
import freyalab.support.FreyaException;
import freyalab.support.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.JacksonException;

/**
 * Why no rule should kill a mutant.
 *
 * @param reason the mutant behaves the same for every input, or differs only in what the task leaves free
 */
record Explanation(String line, String change, String reason) {
    private static final int MAX_BYTES = 1024 * 1024;

    /** A lab with no survivors has no file. */
    static List<Explanation> readAll(Path file) {
        try {
            return Files.exists(file)
                    ? List.of(Json.MAPPER.readValue(TextFiles.read(file, MAX_BYTES), Explanation[].class))
                    : List.of();
        } catch (JacksonException e) {
            throw new FreyaException(file + ": " + e.getOriginalMessage(), e);
        }
    }

    boolean explains(Mutant mutant) {
        return !mutant.killed()
                && mutant.line().equals(line)
                && mutant.change().equals(change)
                && reason != null
                && !reason.isBlank();
    }
}
