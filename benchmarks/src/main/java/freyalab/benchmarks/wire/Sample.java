package freyalab.benchmarks.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Random;

/**
 * A made-up reply as a server would stream it.
 *
 * @param pieces the answer, without any reasoning
 */
public record Sample(List<String> pieces, List<byte[]> events) {
    private static final List<String> WORDS = List.of(
            "The",
            " tide",
            " is",
            " high",
            " at",
            " noon",
            ",",
            " and",
            " the",
            " harbour",
            " opens",
            ".\n",
            " \"soon\"",
            "涨潮",
            "在",
            "中午",
            "，",
            "港口",
            "随后",
            "开放",
            "。",
            " 🌊",
            " ⛵");

    /** English, Chinese and emoji, in the same order every time. */
    public static List<String> words(int count) {
        return new Random(1).ints(count, 0, WORDS.size()).mapToObj(WORDS::get).toList();
    }

    /** In OpenAI's shape. */
    public static Sample of(List<String> pieces) {
        return of(StreamShape.OPENAI, pieces);
    }

    /** @param pieces without a ', which would become a " */
    public static Sample of(StreamShape shape, List<String> pieces) {
        List<byte[]> events = shape.events(pieces)
                .map(event -> (event.replace('\'', '"') + "\n\n").getBytes(UTF_8))
                .toList();
        return new Sample(pieces.subList(shape.reasoningPieces(pieces.size()), pieces.size()), events);
    }

    public String text() {
        return String.join("", pieces);
    }

    public long bytes() {
        return events.stream().mapToLong(event -> event.length).sum();
    }
}
