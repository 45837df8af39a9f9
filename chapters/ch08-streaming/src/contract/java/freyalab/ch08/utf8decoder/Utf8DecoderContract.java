package freyalab.ch08.utf8decoder;

import static freyalab.kit.text.Text.hex;
import static freyalab.kit.text.Text.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch08.wire.ByteStream;
import freyalab.ch08.wire.Shown;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.Smallest;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Chunks;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

@Contract
record Utf8DecoderContract(Version<ChunkDecoder> decoders, Random random) {
    @Rule(number = 1, id = "whole-characters", says = "Chunks of whole characters give their text.")
    void wholeCharacters() {
        String first = "tide " + random.nextInt(100);
        String second = chinese(3);
        assertGives(List.of(first.getBytes(UTF_8), new byte[0], second.getBytes(UTF_8)), first + second);
    }

    @Rule(number = 2, id = "split-character", says = "A Chinese character survives a cut between its bytes.")
    void splitCharacter() {
        String text = "我是智能体";
        String got = decode(Chunks.of(text.getBytes(UTF_8), List.of(2)));
        assertThat(got)
                .withFailMessage("cut after byte 2 of 我 (E6 88 / 91): got %s, not %s", quote(got), quote(text))
                .isEqualTo(text);
        assertEveryCut(chinese(1));
        assertEveryCut(chinese(4) + " " + random.nextInt(100) + chinese(2));
    }

    @Rule(number = 3, id = "every-width", says = "So does a character of two or four bytes.")
    void everyWidth() {
        for (String text : List.of("🙂", "é", "é我", "a🙂é")) {
            assertEveryCut(text);
        }
        List<Integer> firstOfEachWidth = List.of(0x30, 0x410, 0x4E00, 0x1F600);
        assertEveryCut(Stream.generate(() -> firstOfEachWidth.get(random.nextInt(4)) + random.nextInt(40))
                .limit(12)
                .map(Character::toString)
                .collect(joining()));
    }

    @Rule(number = 4, id = "no-delay", says = "A character is returned as soon as its last byte is in.")
    void noDelay() {
        String complete = "a" + chinese(2);
        for (byte[] chunk : List.of(complete.getBytes(UTF_8), withoutLastByte(complete + chinese(1)))) {
            String got = decoders.create().decode(chunk);
            assertThat(got)
                    .withFailMessage("the chunk %s completes %s, but gave %s", hex(chunk), quote(complete), quote(got))
                    .startsWith(complete);
        }
    }

    @Rule(number = 5, id = "cut-short", says = "A stream that ends inside a character ends with one U+FFFD.")
    void cutShort() {
        assertGives(List.of(withoutLastByte("我")), "\uFFFD");
        String complete = chinese(2);
        assertGives(List.of(withoutLastByte(complete + "🙂")), complete + "\uFFFD");
    }

    @Rule(number = 6, id = "any-stream", says = "All of this holds for any text, in chunks of any size.")
    void anyStream() {
        Property.forAll(random, 150, CutText::generate, this::assertEachCall);
        // The second chunk starts with the last byte of an emoji, so it can give more chars than it has bytes.
        for (String rest : List.of("a", "a".repeat(300), "a".repeat(70_000), "我🙂".repeat(12_000))) {
            String text = "🙂" + rest;
            assertEachCall(new CutText(text, new ByteStream(Chunks.of(text.getBytes(UTF_8), List.of(3)))));
        }
    }

    @Rule(
            number = 7,
            id = "invalid-bytes",
            says = "Bytes that are not UTF-8 become U+FFFD, and the text after them is unharmed.",
            stretch = true)
    void invalidBytes() {
        for (String invalid : List.of("FF", "91", "E688", "F09F", "C3", "91919191")) {
            for (String after : List.of(chinese(2), "a")) {
                byte[] bytes = HexFormat.of().parseHex(invalid + HexFormat.of().formatHex(after.getBytes(UTF_8)));
                // How many U+FFFD stand for the bad bytes is free, but it must not depend on the cuts.
                String uncut = decode(List.of(bytes));
                assertEveryCut(bytes, uncut.matches("\uFFFD+" + after) ? uncut : "\uFFFD" + after);
            }
        }
    }

    private void assertEachCall(CutText input) {
        ByteStream stream = input.stream();
        List<String> due = input.due();
        List<ChunkDecoder> readers =
                Stream.generate(decoders::create).limit(stream.readers()).toList();
        for (int i = 0; i < stream.chunks().size(); i++) {
            String call = "decode() of chunk " + (i + 1);
            String expected = due.get(i);
            for (ChunkDecoder decoder : readers) {
                stream.handOver(i, chunk -> assertReturned(input, call, decoder.decode(chunk), expected));
            }
        }
        readers.forEach(decoder -> assertReturned(input, "finish()", decoder.finish(), due.get(due.size() - 1)));
    }

    private static void assertReturned(CutText input, String call, String got, String expected) {
        if (!got.equals(expected)) {
            fail("%s: %s returned %s, not %s", input, call, Shown.text(got), Shown.text(expected));
        }
    }

    private void assertEveryCut(String text) {
        assertEveryCut(text.getBytes(UTF_8), text);
    }

    private void assertEveryCut(byte[] bytes, String expected) {
        Smallest.failingCuts(
                        bytes.length,
                        random,
                        cuts -> !decode(Chunks.of(bytes, cuts)).equals(expected))
                .ifPresent(cuts -> fail(describe(Chunks.of(bytes, cuts), expected)));
    }

    private void assertGives(List<byte[]> chunks, String expected) {
        if (!decode(chunks).equals(expected)) {
            fail(describe(chunks, expected));
        }
    }

    private String describe(List<byte[]> chunks, String expected) {
        return "chunks " + chunks.stream().map(Shown::hex).collect(joining(" / ")) + ": got " + quote(decode(chunks))
                + ", not " + quote(expected);
    }

    private String decode(List<byte[]> chunks) {
        ChunkDecoder decoder = decoders.create();
        return chunks.stream().map(decoder::decode).collect(joining()) + decoder.finish();
    }

    private static byte[] withoutLastByte(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return Arrays.copyOf(bytes, bytes.length - 1);
    }

    private String chinese(int length) {
        return new String(random.ints(length, 0x4E00, 0x9FA5).toArray(), 0, length);
    }
}
