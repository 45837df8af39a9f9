package freyalab.ch06.tornwrite;

import static freyalab.ch06.tornwrite.Recovery.SESSION;
import static freyalab.kit.text.Text.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Text;
import freyalab.session.MemoryStorage;
import freyalab.session.Storage;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

@Contract
record TornWriteContract(Version<Log> logs, Random random) {
    @Rule(number = 1, id = "round-trip", says = "What was appended comes back after a restart, in order.")
    void roundTrip() throws IOException {
        var disk = new MemoryStorage();
        List<String> records = records(5);
        assertFinds("a new session", open(disk), List.of());
        open(disk).append(records.subList(0, 2));
        open(disk).append(records.subList(2, 5));
        assertFinds("2 appends, a restart and 3 more", open(disk.restart()), records);
    }

    @Rule(number = 2, id = "crash-anywhere", says = "A crash at any byte of an append loses no acknowledged record.")
    void crashAnywhere() throws IOException {
        List<String> acknowledged = records(2);
        String next = record();
        for (Crash crash : Crash.atEveryByte(logs, acknowledged, next)) {
            Recovery found = open(crash.disk());
            assertFinds(story(crash), found, survivors(found, acknowledged, next));
        }
    }

    @Rule(number = 3, id = "append-after-crash", says = "A record that is appended after a crash is safe too.")
    void appendAfterCrash() throws IOException {
        List<String> acknowledged = records(1);
        String next = record();
        String later = record();
        for (Crash crash : Crash.atEveryByte(logs, acknowledged, next)) {
            Recovery found = open(crash.disk());
            List<String> survivors = survivors(found, acknowledged, next);
            assertFinds(story(crash), found, survivors);
            found.append(List.of(later));
            String story = story(crash) + ", and one more append made it " + quote(text(crash.disk()));
            assertFinds(story, open(crash.disk().restart()), plus(survivors, later));
        }
    }

    @Rule(number = 4, id = "power-cut", says = "A record is synced before it is acknowledged.")
    void powerCut() throws IOException {
        var disk = new MemoryStorage();
        List<String> records = records(2);
        open(disk).append(records);
        assertFinds("the power failed after two appends had returned", open(disk.powerCut()), records);
    }

    @Rule(number = 5, id = "tail-set-aside", says = "An unfinished last line is set aside and reported, once.")
    void tailSetAside() throws IOException {
        String whole = record();
        byte[] torn = Arrays.copyOf("{\"潮汐\":1}".getBytes(UTF_8), 3 + random.nextInt(2));
        MemoryStorage disk = diskWith((whole + "\n").getBytes(UTF_8), torn);
        String story = "the file ended in the bytes " + Text.hex(torn);

        Recovery found = open(disk);
        assertFinds(story, found, List.of(whole));
        List<String> aside = disk.setAsideSoFar().stream().map(Text::hex).toList();
        assertThat(aside)
                .withFailMessage("%s, but %s was set aside", story, aside)
                .containsExactly(Text.hex(torn));
        assertThat(found.notices())
                .withFailMessage("%s, but nobody was told", story)
                .isNotEmpty();
        assertThat(open(disk).notices())
                .withFailMessage("%s, and it was reported again on the second opening", story)
                .isEmpty();

        MemoryStorage full = diskWith((whole + "\n").getBytes(UTF_8), torn);
        String before = text(full);
        Throwable thrown = catchThrowable(() -> open(withNoRoomAside(full)));
        assertThat(text(full))
                .withFailMessage("%s, which were cut off though setAside failed (recover threw %s)", story, thrown)
                .isEqualTo(before);
    }

    @Rule(number = 6, id = "damage-is-an-error", says = "A bad line that has its line end is an error that names it.")
    void damageIsAnError() throws IOException {
        int line = 2 + random.nextInt(4);
        String damaged = String.join("\n", records(line - 1)) + "\n{\"dam\n";
        assertRefuses(damaged + record() + "\n", line);
        assertRefuses(damaged, line);
    }

    @Rule(number = 7, id = "constant-cost", says = "An append writes no more as the session grows.", stretch = true)
    void constantCost() throws IOException {
        var disk = new MemoryStorage();
        Recovery session = open(disk);
        String record = record();
        session.append(List.of(record));
        long first = disk.bytesWritten();
        session.append(Collections.nCopies(98, record));
        long before = disk.bytesWritten();
        session.append(List.of(record));
        long hundredth = disk.bytesWritten() - before;
        assertThat(hundredth)
                .withFailMessage("the first append wrote %d bytes, and the hundredth %d", first, hundredth)
                .isLessThanOrEqualTo(first);
    }

    @Rule(number = 8, id = "failed-write", says = "A failed write throws, and the log stays usable.", stretch = true)
    void failedWrite() throws IOException {
        List<String> records = records(3);
        for (int at = 0; at <= records.get(1).getBytes(UTF_8).length; at++) {
            var disk = new MemoryStorage();
            Recovery session = open(disk);
            session.append(records.subList(0, 1));
            disk.failAfter(at);
            assertThat(catchThrowable(() -> session.append(records.subList(1, 2))))
                    .withFailMessage("the disk failed after byte %d, but append() threw no IOException", at)
                    .isInstanceOf(IOException.class);
            session.append(records.subList(2, 3));
            String story = "a write failed after byte " + at + ", and the next one left " + quote(text(disk));
            assertFinds(story, open(disk.restart()), List.of(records.get(0), records.get(2)));
        }
    }

    private void assertRefuses(String file, int line) throws IOException {
        MemoryStorage disk = diskWith(file.getBytes(UTF_8));

        String refusal = open(disk).refusal();
        assertThat(refusal)
                .withFailMessage("line %d of %s is damaged, but recover() threw no FreyaException", line, quote(file))
                .isNotNull();
        assertThat(refusal)
                .withFailMessage("line %d is damaged, but the error was: %s", line, refusal)
                .containsPattern("\\b" + line + "\\b");
        assertThat(text(disk))
                .withFailMessage("the damaged file was changed, to %s", quote(text(disk)))
                .isEqualTo(file);
    }

    private static void assertFinds(String story, Recovery found, List<String> expected) {
        if (found.refusal() != null) {
            fail("%s: it refused to open (%s)", story, found.refusal());
        }
        if (!found.records().equals(expected)) {
            fail("%s: it recovered %s, not %s", story, found.records(), expected);
        }
    }

    /** The record that was being written may survive or not, because it was never acknowledged. */
    private static List<String> survivors(Recovery found, List<String> acknowledged, String next) {
        return found.records().equals(plus(acknowledged, next)) ? found.records() : acknowledged;
    }

    private static String story(Crash crash) {
        return "a crash after byte " + crash.atByte() + " of an append left the file " + quote(crash.file());
    }

    private Recovery open(Storage disk) throws IOException {
        return Recovery.open(logs, disk);
    }

    private static MemoryStorage diskWith(byte[]... parts) throws IOException {
        var disk = new MemoryStorage();
        try (Storage.Output out = disk.open(SESSION)) {
            for (byte[] part : parts) {
                out.append(part);
            }
        }
        return disk;
    }

    private static Storage withNoRoomAside(Storage disk) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getName().equals("setAside")) {
                throw new IOException("the disk is full (simulated)");
            }
            return method.invoke(disk, arguments);
        };
        return (Storage)
                Proxy.newProxyInstance(Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, handler);
    }

    private static String text(Storage disk) throws IOException {
        return new String(disk.read(SESSION), UTF_8);
    }

    private static List<String> plus(List<String> records, String last) {
        return Stream.concat(records.stream(), Stream.of(last)).toList();
    }

    private List<String> records(int count) {
        return Stream.generate(this::record).limit(count).toList();
    }

    private String record() {
        return "{\"潮\":" + random.nextInt(100_000) + "}";
    }
}
