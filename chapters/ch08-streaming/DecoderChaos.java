//SOURCES ../../workbench/kit/Kit.java
//SOURCES src/main/java/**/*.java

import static freyalab.kit.text.Text.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import freyalab.ch08.utf8decoder.ChunkDecoder;
import freyalab.ch08.utf8decoder.Utf8DecoderLab;
import freyalab.ch08.wire.Packets;
import freyalab.kit.experiment.Experiment;
import freyalab.kit.experiment.Report;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Chunks;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.kit.text.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@NullMarked
@Command(description = "Cuts UTF-8 at every byte, then sends it over a real socket, and shows what each decoder reads.")
public class DecoderChaos extends Experiment {
    private static final int SAMPLE_CHARACTERS = 5;
    private static final int LESSON_CUT = 2;
    private static final int ETHERNET_PAYLOAD = 1_460;

    @Option(names = "--text", description = "Text of your own (default: 我是智能体).")
    @Nullable
    String text;

    @Option(names = "--file", description = "A UTF-8 file of your own, up to 16 MiB.")
    @Nullable
    Path file;

    /** What each version read when the sample was cut after that many bytes. */
    record Cut(int after, String hex, List<String> texts) {}

    record Glyph(String text, int bytes) {}

    record Received(String version, long replacements, boolean intact) {}

    public static void main(String[] args) {
        launch(new DecoderChaos(), args);
    }

    @Override
    protected void run(Report report) throws IOException {
        require(text == null || file == null, "give --text or --file, not both");
        String input = file != null ? TextFiles.read(file, 16 << 20) : Objects.requireNonNullElse(text, "我是智能体");
        require(!input.isEmpty(), "the text is empty, so there is nothing to cut");
        List<Version<ChunkDecoder>> versions = versions(Utf8DecoderLab.LAB);
        cutEverywhere(sampleOf(input), versions, report);
        sendOverTcp(input, versions, report);
        report.next("./lab run DecoderChaos --text 'café 🙂'", "./lab start utf8-decoder");
    }

    /** Short input whole; of long input, a few characters from the first that is not ASCII. */
    private static String sampleOf(String input) {
        long ascii = input.chars().takeWhile(c -> c < 128).count();
        boolean isShort = input.codePointCount(0, input.length()) <= 2 * SAMPLE_CHARACTERS;
        int[] points = input.codePoints()
                .skip(ascii == input.length() ? 0 : ascii)
                .limit(SAMPLE_CHARACTERS)
                .toArray();
        return isShort ? input : new String(points, 0, points.length);
    }

    private static void cutEverywhere(String sample, List<Version<ChunkDecoder>> versions, Report report) {
        byte[] bytes = sample.getBytes(UTF_8);
        List<String> names = versions.stream().map(Version::name).toList();
        var table = new Table()
                .row(Stream.concat(Stream.of("the two chunks"), names.stream()).toList());
        var cuts = new ArrayList<Cut>();
        for (int after : Chunks.every(1, bytes.length)) {
            List<byte[]> chunks = Chunks.of(bytes, List.of(after));
            String hex = Text.hex(chunks.get(0)) + " / " + Text.hex(chunks.get(1));
            List<String> texts = versions.stream().map(v -> decode(v, chunks)).toList();
            cuts.add(new Cut(after, hex, texts));
            table.row(Stream.concat(Stream.of(hex), texts.stream().map(Text::quote))
                    .toList());
        }
        report.heading("Every cut of " + quote(sample) + " (" + bytes.length + " bytes)");
        report.table(table);
        report.data("sample", sample);
        report.data(
                "characters",
                sample.codePoints()
                        .mapToObj(Character::toString)
                        .map(each -> new Glyph(each, each.getBytes(UTF_8).length))
                        .toList());
        report.data("versions", names);
        report.data("shown", Math.min(LESSON_CUT, cuts.size()));
        report.data("cuts", cuts);
    }

    private static void sendOverTcp(String input, List<Version<ChunkDecoder>> versions, Report report)
            throws IOException {
        byte[] bytes = input.getBytes(UTF_8);
        int packetSize = bytes.length > 4 * ETHERNET_PAYLOAD ? ETHERNET_PAYLOAD : 4;
        List<byte[]> reads = Packets.overTcp(Chunks.of(bytes, Chunks.every(packetSize, bytes.length)));
        report.heading(Text.format("All %,d bytes over a real socket, in packets of %,d", bytes.length, packetSize));
        var table = new Table("version", "new U+FFFD", "the text is", "it begins");
        var results = new ArrayList<Received>();
        for (Version<ChunkDecoder> version : versions) {
            String got = decode(version, reads);
            var result = new Received(version.name(), replacements(got) - replacements(input), got.equals(input));
            String state = result.intact() ? "intact" : "damaged";
            table.row(result.version(), result.replacements(), state, quote(Text.shorten(got, 30)));
            results.add(result);
        }
        report.table(table);
        // Every byte but a character's first is a place where a cut does harm.
        int unsafe = bytes.length - input.codePointCount(0, input.length());
        report.line("%,d of the %,d possible cuts fall inside a character.", unsafe, bytes.length - 1);
        report.data("cutsInsideCharacters", unsafe);
        report.data("socket", results);
    }

    private static long replacements(String text) {
        return text.chars().filter(c -> c == '\uFFFD').count();
    }

    private static String decode(Version<ChunkDecoder> version, List<byte[]> chunks) {
        ChunkDecoder decoder = version.create();
        return chunks.stream().map(decoder::decode).collect(joining()) + decoder.finish();
    }
}
