package freyalab.ch06.tornwrite;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.contract.Choices;
import java.util.List;

/** One event in a log's life. Not each kind needs the record or the byte. */
record Step(Kind kind, String record, int atByte) {
    /** Each holds something that a careless split, trim or count would get wrong. */
    static final List<String> AWKWARD = List.of(
            "{\"a\":1}", "\uFEFF{\"潮汐\":\"🌊\"}", "{\"a\":\r1}\r", " {\"a\":\"\\n\"}\t", "\0a\u2028b\u0085\uFFFD;");

    enum Kind {
        APPEND,
        RESTART,
        POWER_CUT,
        CRASH,
        CRASH_WITH_POWER_CUT,
        FAILED_WRITE,
        FAILED_SYNC
    }

    static Step generate(Choices choices) {
        Kind kind = choices.oneIn(3) ? Kind.APPEND : choices.oneOf(List.of(Kind.values()));
        // The padding goes first, so that no part of a record is itself a record.
        String record = (choices.oneIn(4) ? "x".repeat(choices.size(3, 10_000)) : "") + choices.oneOf(AWKWARD);
        int length = record.getBytes(UTF_8).length;
        // With all of its bytes written, a record lacks only its line end.
        return new Step(kind, record, choices.oneIn(4) ? length : choices.between(0, length));
    }

    void applyTo(WatchedLog log) {
        switch (kind) {
            case APPEND -> log.append(record);
            case FAILED_WRITE -> log.failInWrite(record, atByte);
            case FAILED_SYNC -> log.failInSync(record);
            case RESTART, POWER_CUT, CRASH, CRASH_WITH_POWER_CUT -> stop(log);
        }
    }

    private void stop(WatchedLog log) {
        if (kind == Kind.CRASH || kind == Kind.CRASH_WITH_POWER_CUT) {
            log.crashInWrite(record, atByte);
        }
        if (kind == Kind.RESTART || kind == Kind.CRASH) {
            log.restart();
        } else {
            log.powerCut();
        }
        log.checkRepair();
    }
}
