package freyalab.kit.audit;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import freyalab.kit.text.Text;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Writes what was seen in a run as text that is safe on a terminal. */
public final class Evidence {
    private static final int WIDTH = 112;
    private static final int MAX_EXCHANGES = 3;
    private static final int MAX_CHUNKS = 6;
    private static final int MAX_LINES = 4;

    /** The fields that every event repeats. */
    private static final Pattern ENVELOPE = Pattern.compile(
            "\"id\":\"chatcmpl.*?\"choices\":\\[(\\{\"index\":0,)?|\"logprobs\":null,|\"type\":\"content_block_\\w+\",");

    private final UnaryOperator<String> withoutKeys;

    /** @param withoutKeys is applied before a text is shortened, because half a key could not be recognised */
    public Evidence(UnaryOperator<String> withoutKeys) {
        this.withoutKeys = withoutKeys;
    }

    /** The first exchanges that show a failure, with the ends of their responses, and the end of the output. */
    public String brief(Finding finding) {
        var lines = new ArrayList<String>();
        List<Exchange> exchanges = finding.evidence();
        exchanges.stream().limit(MAX_EXCHANGES).forEach(exchange -> lines.addAll(brief(exchange)));
        if (exchanges.size() > MAX_EXCHANGES) {
            lines.add(tr("… more requests: %d", exchanges.size() - MAX_EXCHANGES));
        }
        finding.run().ifPresent(run -> lines.add(printed(run, finding.usualErr())));
        return String.join("\n", lines);
    }

    /** The last lines of stdout and stderr, and how the agent ended. */
    public String printed(Run run) {
        return printed(run, "");
    }

    /** A library's start-up messages would push the error out of the few lines. */
    private String printed(Run run, String usualErr) {
        Set<String> usual = usualErr.lines().collect(toSet());
        String err = run.err().lines().filter(line -> !usual.contains(line)).collect(joining("\n"));
        var lines = new ArrayList<>(lastLines("stdout", run.out()));
        lines.addAll(lastLines("stderr", err));
        lines.add(ending(run));
        return String.join("\n", lines);
    }

    public static String ending(Run run) {
        return switch (run.ending()) {
            case EXITED -> tr("It ended with exit code %d.", run.exitCode());
            case STOPPED, FLOODED -> tr("The audit stopped it.");
            case TIME_LIMIT, TOO_SLOW -> tr("The audit stopped it at the time limit.");
        };
    }

    public static String heading(Exchange exchange) {
        String retryAfter = exchange.headers().get("retry-after");
        String response = exchange.chunks().isEmpty()
                ? tr("no response")
                : exchange.status() + (retryAfter == null ? "" : ", Retry-After: " + retryAfter);
        return tr("Request %d, at %s: %s", exchange.number(), seconds(exchange.at()), response);
    }

    /** A line for each chunk, with its time and all its bytes. */
    public static List<String> chunks(Exchange exchange) {
        return exchange.chunks().stream()
                .map(chunk -> seconds(chunk.at()) + "  " + (chunk.bytes().length == 0 ? tr("(end)") : escaped(chunk)))
                .toList();
    }

    private List<String> brief(Exchange exchange) {
        var lines = new ArrayList<>(List.of(heading(exchange)));
        List<String> messages = exchange.json()
                .path("messages")
                .valueStream()
                .map(message -> "  > " + fit(message.toString()))
                .toList();
        lines.addAll(last(MAX_LINES, messages, "  > "));
        List<String> chunks = exchange.chunks().stream()
                .filter(chunk -> chunk.bytes().length > 0)
                .map(chunk -> ENVELOPE.matcher(escaped(chunk)).replaceAll("…"))
                .map(chunk -> "  < " + fit(chunk))
                .toList();
        lines.addAll(last(MAX_CHUNKS, chunks, "  < "));
        return lines;
    }

    private List<String> lastLines(String name, String output) {
        List<String> lines = withoutKeys
                .apply(Run.withoutColours(output))
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        return last(MAX_LINES, lines, "").stream()
                .map(line -> name + ": " + fit(line))
                .toList();
    }

    private static List<String> last(int count, List<String> lines, String prefix) {
        if (lines.size() <= count + 1) {
            return lines;
        }
        var kept = new ArrayList<>(List.of(prefix + tr("… %d before these", lines.size() - count)));
        kept.addAll(lines.subList(lines.size() - count, lines.size()));
        return kept;
    }

    private String fit(String line) {
        return Text.plain(Text.shorten(withoutKeys.apply(line), WIDTH));
    }

    /** With a line break as {@code \n}, and a byte that is only a part of a character as {@code \xE4}. */
    private static String escaped(Exchange.Chunk chunk) {
        ByteBuffer bytes = ByteBuffer.wrap(chunk.bytes());
        CharBuffer whole = CharBuffer.allocate(bytes.remaining());
        CharsetDecoder decoder = UTF_8.newDecoder();
        var text = new StringBuilder();
        while (bytes.hasRemaining()) {
            boolean isPartial =
                    decoder.reset().decode(bytes, whole.clear(), true).isError();
            String quoted = Text.quote(whole.flip().toString());
            text.append(quoted.substring(1, quoted.length() - 1).replace("\\\"", "\""));
            if (isPartial) {
                text.append(Text.format("\\x%02X", bytes.get()));
            }
        }
        return text.toString();
    }

    private static String seconds(Duration time) {
        return Text.format("%.3f s", time.toMillis() / 1000.0);
    }
}
