package freyalab.ch08.utf8decoder;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.ch08.wire.ByteStream;
import freyalab.ch08.wire.Cutter;
import freyalab.ch08.wire.Shown;
import freyalab.kit.contract.Choices;
import freyalab.kit.text.Chunks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A text, and its bytes in chunks. The chunks may stop inside the last character. */
record CutText(String text, ByteStream stream) {
    /** Each width, the first and last code point of each width, and characters that code may take for a signal. */
    private static final List<Integer> CODE_POINTS = List.of(
            0x61, 0xE9, 0x6211, 0x1F642, 0x0, 0x7F, 0x80, 0x7FF, 0x800, 0xD7FF, 0xE000, 0xFFFF, 0x10000, 0x10FFFF,
            0xFFFD, 0xFFFD, 0xFEFF, 0x20, 0xD, 0xA, 0x3F, 0x20BB7);

    static CutText generate(Choices choices) {
        var cutter = new Cutter(choices);
        String start = String.join("", choices.list(0, 8, () -> cutter.cutBytes(piece(choices))));
        String last = cutter.cutBytes(character(choices));
        int missing = choices.oneIn(2) ? choices.between(0, last.getBytes(UTF_8).length - 1) : 0;
        byte[] whole = (start + last).getBytes(UTF_8);
        byte[] sent = Arrays.copyOf(whole, whole.length - missing);
        var cuts = cutter.cuts().stream().filter(cut -> cut <= sent.length).toList();
        return new CutText(start + last, ByteStream.generate(choices, Chunks.of(sent, cuts)));
    }

    private static String piece(Choices choices) {
        return character(choices).repeat(choices.oneIn(8) ? 1 + choices.size(3_000, 70_000) : 1);
    }

    private static String character(Choices choices) {
        return Character.toString(choices.oneOf(CODE_POINTS));
    }

    /** The characters that each chunk completes, and then what {@code finish()} must return. */
    List<String> due() {
        byte[] bytes = text.getBytes(UTF_8);
        var due = new ArrayList<String>();
        int received = 0;
        int complete = 0;
        for (byte[] chunk : stream.chunks()) {
            int from = complete;
            received += chunk.length;
            complete = received;
            while (complete < bytes.length && continuesACharacter(bytes[complete])) {
                complete--;
            }
            due.add(new String(bytes, from, complete - from, UTF_8));
        }
        due.add(complete < received ? "\uFFFD" : "");
        return due;
    }

    private static boolean continuesACharacter(byte next) {
        return (next & 0xC0) == 0x80;
    }

    @Override
    public String toString() {
        return "the text " + Shown.text(text) + " as chunks " + Shown.list(stream.chunks(), " / ", Shown::hex)
                + stream.remarks();
    }
}
