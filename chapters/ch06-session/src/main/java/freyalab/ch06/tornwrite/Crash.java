package freyalab.ch06.tornwrite;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.lab.Version;
import freyalab.session.MemoryStorage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A simulated crash in the middle of one append.
 *
 * @param atByte how many bytes that append got to write
 * @param disk as the next process finds it
 * @param file what the crash left in the file
 */
public record Crash(int atByte, MemoryStorage disk, String file) {
    /** Stores the acknowledged records and crashes in the next: once for each byte that the version writes for it. */
    public static List<Crash> atEveryByte(Version<Log> version, List<String> acknowledged, String next)
            throws IOException {
        List<Crash> crashes = new ArrayList<>();
        for (int at = 0; ; at++) {
            var disk = new MemoryStorage();
            Recovery session = Recovery.open(version, disk);
            session.append(acknowledged);
            disk.crashAfter(at);
            try {
                session.append(List.of(next));
                return crashes;
            } catch (IOException crashed) {
                MemoryStorage after = disk.restart();
                crashes.add(new Crash(at, after, new String(after.read(Recovery.SESSION), UTF_8)));
            }
        }
    }
}
