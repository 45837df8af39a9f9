package freyalab.kit.work;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.lab.Lab;
import freyalab.kit.text.TextFiles;
import freyalab.support.AtomicFile;
import freyalab.support.FreyaException;
import freyalab.support.WriteException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/**
 * What {@code work/.progress} remembers: the current lab, which text of a lab passed which rules, the seed that it
 * failed on, and the hints that were shown. A damaged line is ignored, as a new check restores it. Every call reads
 * the file again, because another terminal may have written it.
 */
public final class Progress {
    public enum Status {
        NOT_STARTED,
        STARTED,
        /** The file, as it is now, passed other rules than today's. */
        NEEDS_CHECK,
        /** The file, as it is now, passed today's rules at its last check. */
        PASSED;

        /** The name in output, such as {@code not-started}. */
        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private static final String VERSION = "1";
    private static final int MAX_BYTES = 1024 * 1024;

    private final Work work;
    private final Path file;

    public Progress(Work work) {
        this.work = work;
        file = work.folder().resolve(".progress");
    }

    public Status status(Lab<?> lab) {
        if (!work.started(lab)) {
            return Status.NOT_STARTED;
        }
        try {
            String source = work.answer(lab).text();
            if (!passed(lab, source)) {
                return Status.STARTED;
            }
            return rulesFingerprint(lab, source).equals(get(lab.id() + ".rules")) ? Status.PASSED : Status.NEEDS_CHECK;
        } catch (RejectedException unreadable) {
            return Status.STARTED;
        }
    }

    /** Takes the text that was judged, since the file may have been saved again meanwhile. */
    public void recordVerdict(Lab<?> lab, String source, boolean passed) {
        put(lab.id() + ".passed", passed ? fingerprint(source) : "");
        put(lab.id() + ".rules", passed ? rulesFingerprint(lab, source) : "");
    }

    /** Whether this very text passed its last check. */
    public boolean passed(Lab<?> lab, String source) {
        return fingerprint(source).equals(get(lab.id() + ".passed"));
    }

    /** A seed that found a fault which has not been mended yet. */
    public Optional<Long> failingSeed(Lab<?> lab) {
        try {
            return Optional.of(Long.valueOf(get(lab.id() + ".seed")));
        } catch (NumberFormatException missingOrDamaged) {
            return Optional.empty();
        }
    }

    public void recordFailingSeed(Lab<?> lab, long seed) {
        put(lab.id() + ".seed", String.valueOf(seed));
    }

    public void forgetFailingSeed(Lab<?> lab) {
        put(lab.id() + ".seed", "");
    }

    public boolean isCurrent(Lab<?> lab) {
        return get("current").equals(lab.id());
    }

    public void makeCurrent(Lab<?> lab) {
        put("current", lab.id());
    }

    public int hintsShown(Lab<?> lab, String rule) {
        String count = get(lab.id() + ".hints." + rule);
        return count.matches("[0-9]") ? Integer.parseInt(count) : 0;
    }

    public void recordHints(Lab<?> lab, String rule, int shown) {
        put(lab.id() + ".hints." + rule, shown == 0 ? "" : String.valueOf(shown));
    }

    /** A CRC is enough, because grading never reads it. Line endings are ignored, because Git may change them. */
    private static String fingerprint(String source) {
        var checksum = new CRC32();
        checksum.update(source.replace("\r\n", "\n").getBytes(UTF_8));
        return Long.toHexString(checksum.getValue());
    }

    /** It covers the text too, because an older jar may record a pass of another text and leave this key as it is. */
    private static String rulesFingerprint(Lab<?> lab, String source) {
        return fingerprint(ContractChecksum.of(lab) + source);
    }

    private String get(String key) {
        Map<String, String> entries = read();
        return VERSION.equals(entries.get("version")) ? entries.getOrDefault(key, "") : "";
    }

    private void put(String key, String value) {
        Map<String, String> entries = read();
        String version = entries.getOrDefault("version", VERSION);
        boolean fromLaterRelease = version.matches("[0-9]+") && !version.equals(VERSION);
        if (fromLaterRelease || get(key).equals(value)) {
            return;
        }
        entries.put("version", VERSION);
        entries.put(key, value);
        entries.values().removeIf(String::isEmpty);
        try {
            write(entries);
        } catch (WriteException e) {
            System.err.println("lab: " + tr("your progress was not saved: %s", String.valueOf(e.getMessage())));
        }
    }

    private Map<String, String> read() {
        var properties = new Properties();
        try {
            // A line without "=" is damage, such as Git's conflict marker. A backslash is doubled, because Properties
            // would join the next line to it, or refuse the whole file.
            String lines = TextFiles.read(file, MAX_BYTES)
                    .lines()
                    .filter(line -> line.indexOf('=') > 0)
                    .collect(Collectors.joining("\n"));
            properties.load(new StringReader(lines.replace("\\", "\\\\")));
        } catch (FreyaException | IOException missingOrDamaged) {
            // Then nothing is remembered.
        }
        var entries = new TreeMap<String, String>();
        properties.forEach(
                (key, value) -> entries.put(key.toString(), value.toString().strip()));
        return entries;
    }

    /** Not {@code Properties.store}, whose timestamp and changing order would show in each commit of the learner's. */
    private void write(Map<String, String> entries) {
        String text = entries.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue() + System.lineSeparator())
                .collect(Collectors.joining());
        AtomicFile.write(file, text.getBytes(UTF_8));
    }
}
