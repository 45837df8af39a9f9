package freyalab.kit.audit;

import static freyalab.kit.audit.NotPassed.fail;
import static freyalab.kit.text.Messages.tr;

import freyalab.kit.scripted.Fault;
import java.time.Duration;
import java.util.List;

/** A whole and valid reply, whose bytes arrive in an awkward way. The agent must show all of it. */
final class ByteScenarios {
    /** Characters of two, three and four bytes. */
    private static final String[] CHARACTERS = {"é", "你", "好", "🙂", "潮", "汐"};

    /** Long enough for a client to read each chunk by itself, also on a busy machine. */
    private static final Fault APART = new Fault.Drip(Duration.ofMillis(30));

    private ByteScenarios() {}

    static List<Scenario> all() {
        return List.of(
                new Scenario(
                        "whole-characters",
                        "ch08/utf8-decoder",
                        tr("A prompt and an answer with Chinese, an accent and an emoji."),
                        tr("Text that is read or written in another encoding than UTF-8 becomes garbage."),
                        ByteScenarios::wholeCharacters),
                new Scenario(
                        "split-characters",
                        "ch08/utf8-decoder",
                        tr("An answer whose characters of 2, 3 and 4 bytes are cut at every point."),
                        tr("A network cuts anywhere. If each chunk is decoded by itself, users see broken characters."),
                        trial -> trial.runForAnswer(
                                trial.turn().addToAnswer(CHARACTERS).always(new Fault.SplitCharacters(), APART))),
                new Scenario(
                                "split-lines",
                                "ch08/sse-parser",
                                tr("An answer that arrives one byte at a time, so each line is cut at every point."),
                                tr("A chunk is not a line. Half a line is no JSON, so the turn fails or loses words."),
                                trial -> trial.runForAnswer(trial.turn()
                                        .always(new Fault.TinyChunks(1), new Fault.Drip(Duration.ofMillis(1)))))
                        .waiting(),
                new Scenario(
                        "glued-events",
                        "ch08/sse-parser",
                        tr("A stream whose events all arrive in one chunk."),
                        tr("Proxies join events. If a chunk is read as one event, words are lost."),
                        trial -> streamed(trial, new Fault.OneChunk())),
                new Scenario(
                        "crlf-and-comments",
                        "ch08/sse-parser",
                        tr("A stream whose lines end with CRLF, with a comment before each event."),
                        tr("Gateways send comments to keep a connection open, and some servers use CRLF."),
                        trial -> streamed(trial, new Fault.CrlfAndComments())),
                new Scenario(
                        "no-space",
                        "ch08/sse-parser",
                        tr("A stream whose lines have no space after \"data:\"."),
                        tr("The space is optional. A parser that needs it gets an empty answer from such a server."),
                        trial -> streamed(trial, new Fault.NoSpaceAfterColon())),
                new Scenario(
                        "line-separator",
                        "ch08/sse-parser",
                        tr("An answer that holds the character U+2028, the Unicode line separator."),
                        tr("Only CR and LF end a line of a stream. Functions such as splitlines() cut the JSON here."),
                        ByteScenarios::lineSeparator));
    }

    private static String wholeCharacters(Trial trial) throws InterruptedException {
        String text = String.join("", CHARACTERS);
        Turn turn = trial.turn().addToPrompt(text).addToAnswer(CHARACTERS);
        Run run = trial.run();
        boolean arrived = run.of(turn).stream()
                .anyMatch(exchange -> exchange.json().toString().contains(text));
        if (!arrived) {
            throw fail(tr("The prompt ended with \"%s\", but the request does not have that.", text), run.of(turn));
        }
        return trial.requireAnswer(turn);
    }

    private static String lineSeparator(Trial trial) throws InterruptedException {
        trial.needStreaming();
        Turn turn = trial.turn();
        // The agent may print the separator in any way, but the words that share its event must not be lost.
        String text = turn.answerText().replace(" ", " \u2028 ");
        return trial.runForAnswer(turn.replying(call -> Reply.of(text).with(new Fault.SplitText(List.of()))));
    }

    private static String streamed(Trial trial, Fault fault) throws InterruptedException {
        trial.needStreaming();
        return trial.runForAnswer(trial.turn().always(fault));
    }
}
