package freyalab.ch06.tornwrite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.session.MemoryStorage;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;

/** A {@link WatchedLog} checks the records that each restart finds, so most rules only list their steps. */
@Contract
final class TornWriteContract {
    private final Version<Log> logs;
    private final Random random;
    /** Has no digit, which an error could be taken to give as a line's number. */
    private final String id;

    TornWriteContract(Version<Log> logs, Random random) {
        this.logs = logs;
        this.random = random;
        id = "trip-" + Character.toString('a' + random.nextInt(26)) + Character.toString('a' + random.nextInt(26));
    }

    @Rule(number = 1, id = "round-trip", says = "What was appended comes back after a restart, in order.")
    void roundTrip() {
        WatchedLog log = logWith(2);
        log.restart();
        var neighbour = new WatchedLog(logs, log.disk().memory, id + "-other");
        for (int i = 0; i < 2; i++) {
            log.append(record());
            neighbour.append(record());
        }
        log.restart();
        neighbour.restart();
    }

    @Rule(number = 2, id = "crash-anywhere", says = "A crash at any byte of an append loses no acknowledged record.")
    void crashAnywhere() {
        String next = record();
        atEveryByte(next, (log, at) -> {
            log.crashInWrite(next, at);
            log.restart();
        });
    }

    @Rule(number = 3, id = "append-after-crash", says = "After a crash, a second crash and a new record are safe too.")
    void appendAfterCrash() {
        String next = record();
        atEveryByte(next, (log, at) -> {
            log.crashInWrite(next, at);
            log.restart();
            log.append(record());
            log.restart();
        });
        atEveryByte(next, (log, at) -> {
            log.crashInWrite(next, at);
            log.restartWith("recover() crashes if it writes a byte", disk -> disk.memory.crashAfter(0));
            log.restart();
        });
    }

    @Rule(number = 4, id = "power-cut", says = "A record is synced before it is acknowledged.")
    void powerCut() {
        for (int records = 1; records <= 3; records++) {
            logWith(records).powerCut();
        }
    }

    @Rule(number = 5, id = "tail-set-aside", says = "An unfinished last line is set aside and reported, once.")
    void tailSetAside() {
        int insideACharacter = 3 + random.nextInt(2);
        for (int records = 1; records >= 0; records--) {
            WatchedLog log = logWith(records);
            log.crashInWrite(record(), insideACharacter);
            for (int opening = 0; opening < 2; opening++) {
                log.restart();
                log.checkRepair();
            }
        }

        WatchedLog log = logWith(1);
        log.crashInWrite(record(), insideACharacter);
        log.restartWith("setAside() fails", disk -> disk.failing.add("setAside"));
        log.restart();
        log.require(!log.disk().memory.setAsideSoFar().isEmpty(), "the unfinished line was cut off, but never kept");
    }

    @Rule(number = 6, id = "damage-is-an-error", says = "A bad line that has its line end is an error that names it.")
    void damageIsAnError() {
        Property.forAll(random, 40, DamagedFile::generate, file -> file.assertRefusedBy(logs, id));
    }

    @Rule(number = 7, id = "constant-cost", says = "An append writes only its own line, however long the session.")
    void constantCost() throws IOException {
        var disk = new MemoryStorage();
        String record = record();
        Recovery session = Recovery.open(logs, disk, id, record::equals);
        int appends = 130 + random.nextInt(20);
        for (int i = 1; i <= appends; i++) {
            long before = disk.bytesWritten();
            session.append(List.of(record));
            long cost = disk.bytesWritten() - before;
            assertThat(cost)
                    .withFailMessage("append number %d wrote %d bytes for a line of %d", i, cost, length(record) + 1)
                    .isEqualTo(length(record) + 1);
        }
    }

    @Rule(number = 8, id = "failed-write", says = "A failed write or sync throws, and the log stays usable.")
    void failedWrite() {
        String next = record();
        atEveryByte(next, (log, at) -> {
            log.failInWrite(next, at);
            log.append(record());
            log.restart();
        });

        WatchedLog log = logWith(1);
        log.failInSync(record());
        log.append(record());
        log.failInSync(record());
        log.powerCut();
    }

    @Rule(number = 9, id = "any-history", says = "All this holds for any records, with the faults in any order.")
    void anyHistory() {
        Property.forAll(random, 60, choices -> choices.list(1, 10, () -> Step.generate(choices)), this::check);

        // Chance alone would miss some of these pairs.
        for (String record : Step.AWKWARD) {
            var whole = new Step(Step.Kind.CRASH, record, length(record));
            check(List.of(new Step(Step.Kind.APPEND, record, 0), whole, new Step(Step.Kind.FAILED_WRITE, record, 1)));
            check(List.of(new Step(Step.Kind.CRASH, record, 1)));
        }
        check(List.of(new Step(Step.Kind.APPEND, "", 0), new Step(Step.Kind.RESTART, "", 0)));
        // It spans three blocks of a reader whose buffer holds up to 1 MiB.
        check(List.of(new Step(Step.Kind.APPEND, "x".repeat((2 << 20) + random.nextInt(100)) + ";", 0)));
        String large = "潮".repeat(22_000 + random.nextInt(2_000));
        check(List.of(
                new Step(Step.Kind.APPEND, large, 0),
                new Step(Step.Kind.CRASH, large, length(large) - 1),
                new Step(Step.Kind.FAILED_WRITE, large, length(large) - 1)));
    }

    @Rule(
            number = 10,
            id = "failed-undo",
            says = "A failed append is undone at once, or else by the next.",
            stretch = true)
    void failedUndo() {
        WatchedLog log = logWith(1);
        log.failInSync(record());
        log.forbidFailedRecord();
        log.restart();

        log.failInWriteAndUndo(record(), 1 + random.nextInt(5));
        log.append(record());
        log.append(record());
        log.restart();
    }

    private void check(List<Step> history) {
        WatchedLog log = logWith(0);
        history.forEach(step -> step.applyTo(log));
        log.append("{\"last\":0}");
        log.powerCut();
        log.checkRepair();
    }

    /** The last time, the record is whole but its line end is missing. */
    private void atEveryByte(String record, BiConsumer<WatchedLog, Integer> check) {
        for (int at = 0; at <= length(record); at++) {
            check.accept(logWith(2), at);
        }
    }

    private WatchedLog logWith(int records) {
        var log = new WatchedLog(logs, new MemoryStorage(), id);
        for (int i = 0; i < records; i++) {
            log.append(record());
        }
        return log;
    }

    private String record() {
        return "{\"潮\":" + random.nextInt(1_000) + "}";
    }

    private static int length(String record) {
        return record.getBytes(UTF_8).length;
    }
}
