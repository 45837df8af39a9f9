package freyalab.ch08.utf8decoder;

import freyalab.kit.lab.Lab;

public final class Utf8DecoderLab {
    public static final Lab<ChunkDecoder> LAB = Lab.define("ch08/utf8-decoder", 1, ChunkDecoder.class)
            .title("Half a character becomes garbage")
            .symptoms("""
                    Streamed text is garbled now and then: "\uFFFD\uFFFD" stands where a character should be.
                    Chinese characters and emoji turn into question marks in production, while English is fine.
                    """)
            .keywords("""
                    mojibake, garbage, broken, corrupted, black diamond, replacement character, U+FFFD,
                    encoding, Unicode, UTF-8
                    """)
            .takes(15, "byte arrays; ByteBuffer helps")
            .task("""
                    Decode a stream of UTF-8 to the same text wherever its bytes are cut.
                    A chunk may have any size, or be empty. The caller may reuse its array after the call.
                    Return each character as soon as its last byte is in.
                    If the stream ends inside a character, finish() returns one U+FFFD.
                    Stretch: bytes that are not UTF-8 become U+FFFD, and the text after them is unharmed.
                    """)
            .naive(NaiveUtf8Decoder.class)
            .fails("split-character", "cut after byte 2 of 我 (E6 88 / 91): got \"\uFFFD\uFFFD是智能体\"")
            .fails("every-width", "\uFFFD")
            .fails("any-stream", "returned")
            .fails("invalid-bytes", "\uFFFD")
            .nearMiss(
                    NearMisses.AssumesThreeBytes.class,
                    "It takes every non-ASCII character for three bytes, but é has two and an emoji four.",
                    "every-width",
                    "any-stream",
                    "invalid-bytes")
            .nearMiss(
                    NearMisses.DropsTheTail.class,
                    "It keeps an unfinished character, then drops it silently when the stream ends.",
                    "cut-short",
                    "any-stream")
            .nearMiss(
                    NearMisses.WaitsForTheEnd.class,
                    "It decodes only at the end. The text is right, but nothing streams any more.",
                    "no-delay",
                    "any-stream")
            .nearMiss(
                    NearMisses.RepeatsItself.class,
                    "It keeps bytes that it has already decoded, so it returns their text again.",
                    "whole-characters",
                    "split-character",
                    "every-width",
                    "cut-short",
                    "any-stream",
                    "invalid-bytes")
            .nearMiss(
                    NearMisses.FixedBuffer.class,
                    "Short, usual text works. Check for a buffer of a fixed size, and for a rare character.",
                    "any-stream")
            .nearMiss(
                    NearMisses.OneCharPerByte.class,
                    "Check the size of your output buffer: the last byte of an emoji gives two chars.",
                    "any-stream")
            .alternative(CountingDecoder.class)
            .reference(Utf8Decoder.class);

    private Utf8DecoderLab() {}
}
