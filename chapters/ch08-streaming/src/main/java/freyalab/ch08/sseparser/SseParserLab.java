package freyalab.ch08.sseparser;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.stream.ByteSseParser;
import freyalab.stream.SseParser;

public final class SseParserLab {
    public static final Lab<SseParser> LAB = Lab.define("ch08/sse-parser", 2, SseParser.class)
            .title("Events arrive glued together and in halves")
            .symptoms("""
                    Under load, words go missing from streamed answers.
                    Parsing a chunk of the stream fails with "Unexpected end-of-input", because its JSON is cut short.
                    Two "data:" lines arrive in one read, and only one of them is handled.
                    """)
            .keywords("""
                    Unexpected end of JSON input, Unterminated string, incomplete, partial, dropped tokens,
                    merged chunks, SSE
                    """)
            .takes(30, "utf8-decoder, and the event-stream rules in the lesson")
            .task("""
                    Turn the bytes of an event stream into the same events wherever they are cut.
                    CR, LF or CRLF ends a line. A blank line ends an event: deliver it at once, if it has a data line.
                    Split a line at its first colon, and drop one space after it. Join data lines with LF.
                    "event" names the type of one event. Ignore other lines.
                    Throw EventTooLargeException as soon as one event has more bytes than the limit, finished or not.
                    The lesson has a table of the format, and says which bytes count.
                    Stretch: read "id" and "retry", and drop a byte order mark at the start.
                    """)
            .naive(NaiveSseParser.class)
            .fails("glued-and-halved", "got [\"b\"]")
            .fails("split-character", "got [")
            .fails("fields", "got []")
            .fails("line-endings", "\\r")
            .fails("size-limit", "was not refused")
            .fails("any-stream", "")
            .fails("id-and-retry", "id=")
            .fails("byte-order-mark", "got []")
            .nearMiss(
                    NearMisses.DataLines.class,
                    "It buffers lines, but takes each \"data: \" line for an event. Only a blank line ends one.",
                    "fields",
                    "line-endings",
                    "size-limit",
                    "any-stream",
                    "id-and-retry",
                    "byte-order-mark")
            .nearMiss(
                    NearMisses.CountsCrLfTwice.class,
                    "When a chunk ends between CR and LF, it sees two line ends, and so a blank line.",
                    "line-endings",
                    "size-limit",
                    "any-stream",
                    "id-and-retry")
            .nearMiss(
                    NearMisses.DecodesEachChunk.class,
                    "It turns each chunk into text before it buffers, which brings the split character back.",
                    "split-character",
                    "size-limit",
                    "any-stream",
                    "id-and-retry",
                    "byte-order-mark")
            .nearMiss(
                    NearMisses.LimitsTheChunk.class,
                    "It applies the limit to a chunk. The limit is for one event, and a chunk can hold many.",
                    "size-limit",
                    "any-stream")
            .nearMiss(
                    NearMisses.OneEventLate.class,
                    "It keeps a complete event until more input comes, so the last event never arrives.",
                    "one-event",
                    "glued-and-halved",
                    "split-character",
                    "fields",
                    "line-endings",
                    "size-limit",
                    "any-stream",
                    "id-and-retry",
                    "byte-order-mark")
            .alternative(TextSseParser.class)
            .fills((parts, version) -> parts.withSseParser(() -> version.create(SseParser.MAX_EVENT_BYTES)))
            .caughtBy(Invariant.WHOLE_ANSWER)
            .reference(ByteSseParser.class);

    private SseParserLab() {}
}
