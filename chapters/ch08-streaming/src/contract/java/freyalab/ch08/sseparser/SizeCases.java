package freyalab.ch08.sseparser;

import java.util.List;

/** Streams on both sides of a limit, whether a parser counts only an event's data or all of its bytes. */
final class SizeCases {
    record Case(String what, String stream) {}

    private SizeCases() {}

    static List<Case> tooLarge(int limit) {
        String half = "data: " + "x".repeat(limit / 2 + 1);
        return List.of(
                new Case("an unfinished data line", "data: " + "x".repeat(limit + 1)),
                new Case("an unfinished line with no colon", "x".repeat(limit + 10)),
                new Case("an unfinished comment", ": " + "x".repeat(limit + 10)),
                new Case("an unfinished line in Chinese", "data: " + "潮".repeat(limit / 3 + 1)),
                new Case("an unfinished line of emoji", "data: " + "🙂".repeat(limit / 4 + 1)),
                new Case("an event of short lines", "data: xxxxxxxxxx\n".repeat(limit / 10 + 1)),
                new Case("an event of short lines with CRLF", "data: xxxxxxxxxx\r\n".repeat(limit / 10 + 1)),
                new Case(
                        "an event of short lines in Chinese",
                        ("data: " + "潮".repeat(20) + "\n").repeat(limit / 60 + 1)),
                new Case("an event of empty data lines", "data:\n".repeat(limit + 2)),
                new Case("a data line, a comment and an unfinished data line", half + "\n: ping\n" + half),
                new Case("a finished event of one line", "data: " + "x".repeat(limit + 1) + "\n\n"),
                new Case("a finished event of two lines", half + "\n" + half + "\n\n"));
    }

    static List<Case> smallEnough(int limit) {
        String full = "data:" + "x".repeat(limit - 7) + "\n\n";
        String most = "data: " + "潮".repeat(limit / 4);
        return List.of(
                new Case("an event of exactly the limit, with its line ends", full),
                new Case(
                        "an event of é and emoji, just in the limit", "data:" + "é🙂".repeat((limit - 7) / 6) + "\n\n"),
                new Case("three events of exactly the limit", full.repeat(3)),
                new Case("three events with CRLF, each under the limit", (most + "\r\n\r\n").repeat(3)),
                new Case("three events with CR, each under the limit", (most + "\r\r").repeat(3)),
                new Case("many heartbeats, then an event", ": ping\n\n".repeat(limit / 4) + full),
                new Case("many tiny events", "data:x\n\n".repeat(limit / 4)));
    }
}
