package freyalab.ch08.sseparser;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.ch08.wire.ByteStream;
import freyalab.ch08.wire.Cutter;
import freyalab.ch08.wire.Shown;
import freyalab.kit.contract.Choices;
import freyalab.kit.text.Chunks;
import java.util.List;
import java.util.function.Function;

/** The text of an event stream, its bytes in chunks, and a limit that each of its events fits. */
record CutStream(String text, ByteStream bytes, int limit) {
    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");
    private static final List<String> VALUES = List.of(
            "a",
            "",
            " ",
            ":",
            "b: c",
            "我",
            "é🙂",
            "\t",
            "[DONE]",
            "data: ",
            "\u2028\u0085\f",
            "\uFEFF",
            "\uFFFD",
            "\0");
    private static final List<String> NAMES = List.of("data", "data", "data", "data", "event", "event", "");
    private static final List<String> OTHER_LINES =
            List.of(" ", "Data: x", " data: x", "data : x", "database: x", "events: x", "x", "id: 7", "retry: 5s");

    static CutStream generate(Choices choices, Function<Choices, String> line) {
        var cutter = new Cutter(choices);
        List<String> events = choices.list(1, 5, () -> event(choices, cutter, line));
        String unfinished = choices.oneOf(List.of("", "data: x", "data: x\n", "data: x\r\n"));
        String text = String.join("", events) + cutter.cutBytes(unfinished);
        int largest = events.stream()
                .mapToInt(event -> event.getBytes(UTF_8).length)
                .max()
                .orElseThrow();
        // An event may lose its blank line: a CR before the LF of that line makes one CRLF.
        int limit = text.contains("\r") ? text.getBytes(UTF_8).length : largest + unfinished.length();
        List<byte[]> chunks = Chunks.of(text.getBytes(UTF_8), cutter.cuts());
        return new CutStream(text, ByteStream.generate(choices, chunks), limit);
    }

    static String anyLine(Choices choices) {
        if (choices.oneIn(6)) {
            return choices.oneOf(OTHER_LINES);
        }
        String name = choices.oneOf(NAMES);
        if (choices.oneIn(8) && !name.isEmpty()) {
            return name;
        }
        String value = String.join("", choices.list(0, 2, () -> choices.oneOf(VALUES)));
        int padding = choices.oneIn(30) ? choices.size(1_500, 13_000) : 0;
        return name + choices.oneOf(List.of(": ", ":")) + value + "潮🙂".repeat(padding);
    }

    static String lineWithIdOrRetry(Choices choices) {
        String number = Integer.toString(choices.between(0, 99_999));
        return switch (choices.between(0, 3)) {
            case 0 -> "id" + choices.oneOf(List.of(": " + number, "", ":", ": 我:" + number, ": x\0y"));
            case 1 -> "retry: " + choices.oneOf(List.of(number, number, "3000000000", "", "5s", "-1", "+1", "1 "));
            default -> "data: a";
        };
    }

    private static String event(Choices choices, Cutter cutter, Function<Choices, String> line) {
        List<String> lines = choices.list(0, 4, () -> cutter.cutBytes(line.apply(choices)) + end(choices, cutter));
        return String.join("", lines) + end(choices, cutter);
    }

    private static String end(Choices choices, Cutter cutter) {
        return cutter.cutBytes(choices.oneOf(LINE_ENDS));
    }

    /** Each chunk as text, unless it holds part of a character. */
    static String show(List<byte[]> chunks) {
        return "chunks "
                + Shown.list(chunks, " + ", chunk -> {
                    String text = new String(chunk, UTF_8);
                    return text.contains("\uFFFD") ? "<" + Shown.hex(chunk) + ">" : Shown.text(text);
                });
    }

    @Override
    public String toString() {
        return show(bytes.chunks()) + bytes.remarks();
    }
}
