package freyalab.benchmarks.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A made-up reply as OpenAI would stream it: one event for each piece of text, then the finish and {@code [DONE]}. */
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
    private static final String EVENT = "data: {\"id\":\"chatcmpl-9f3Kq7ZxW2mB5nR8tY1uVcD4eHs6L\","
            + "\"object\":\"chat.completion.chunk\",\"created\":1767225600,\"model\":\"tide-mini\","
            + "\"system_fingerprint\":\"fp_44709d6fcb\","
            + "\"choices\":[{\"index\":0,\"delta\":%s,\"logprobs\":null,\"finish_reason\":%s}]%s}\n\n";

    /** English, Chinese and emoji, in the same order every time. */
    public static List<String> words(int count) {
        return new Random(1).ints(count, 0, WORDS.size()).mapToObj(WORDS::get).toList();
    }

    public static Sample of(List<String> pieces) {
        return of(pieces, () -> "");
    }

    /** With random characters in each chunk, which OpenAI adds by default so that a chunk's size gives nothing away. */
    public static Sample padded(List<String> pieces) {
        var random = new Random(1);
        return of(
                pieces,
                () -> ",\"obfuscation\":\"" + Long.toHexString(random.nextLong() >>> random.nextInt(64)) + "\"");
    }

    private static Sample of(List<String> pieces, Supplier<String> lastField) {
        var events = new ArrayList<byte[]>();
        for (String piece : pieces) {
            String delta = "{\"content\":" + Json.MAPPER.writeValueAsString(piece) + "}";
            events.add(EVENT.formatted(delta, "null", lastField.get()).getBytes(UTF_8));
        }
        Stream.of(EVENT.formatted("{}", "\"stop\"", lastField.get()), "data: [DONE]\n\n")
                .forEach(end -> events.add(end.getBytes(UTF_8)));
        return new Sample(pieces, events);
    }

    public String text() {
        return String.join("", pieces);
    }

    public long bytes() {
        return events.stream().mapToLong(event -> event.length).sum();
    }
}
