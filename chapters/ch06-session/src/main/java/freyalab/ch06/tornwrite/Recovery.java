package freyalab.ch06.tornwrite;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.lab.Version;
import freyalab.session.Storage;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a process finds when it opens a log.
 *
 * @param records empty if the log refused to open
 * @param refusal why it did
 */
public record Recovery(
        Log log,
        List<String> records,
        List<String> notices,
        @Nullable String refusal) {
    public static final String SESSION = "trip";

    public static Recovery open(Version<Log> version, Storage storage) throws IOException {
        return open(version, storage, SESSION, Recovery::isFlatObject);
    }

    public static Recovery open(Version<Log> version, Storage storage, String id, Predicate<String> isWhole)
            throws IOException {
        List<String> records = new ArrayList<>();
        List<String> notices = new ArrayList<>();
        Log log = version.create(storage, id, (Consumer<String>) notices::add);
        try {
            log.recover(line -> {
                String text = new String(line, UTF_8);
                return isWhole.test(text) && records.add(text);
            });
            return new Recovery(log, records, notices, null);
        } catch (FreyaException e) {
            return new Recovery(log, List.of(), notices, String.valueOf(e.getMessage()));
        }
    }

    /** Appends through the log that was opened. */
    public void append(List<String> more) throws IOException {
        for (String record : more) {
            log.append(record.getBytes(UTF_8));
        }
    }

    /** The experiment's records are flat JSON objects, so a whole one has one brace at each end and none between. */
    static boolean isFlatObject(String line) {
        return line.matches("\\{[^{}]*}");
    }
}
