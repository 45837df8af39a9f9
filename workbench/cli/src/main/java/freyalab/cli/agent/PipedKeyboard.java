package freyalab.cli.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.text.UsageException;
import freyalab.support.Cancellation;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;

/** One prompt or command a line. Nobody is there, so no line is taken as an approval, and Ctrl-C ends the program. */
final class PipedKeyboard implements Keyboard {
    private final BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8.newDecoder()));

    @Override
    public boolean isPerson() {
        return false;
    }

    @Override
    public Optional<String> nextLine() {
        try {
            return Optional.ofNullable(in.readLine()).map(line -> line.replaceFirst("^\uFEFF", ""));
        } catch (CharacterCodingException e) {
            throw new UsageException("standard input is not UTF-8 text");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String answer(String question) {
        return "";
    }

    @Override
    public void interrupts(Cancellation work) {}

    @Override
    public void note(String line) {
        System.err.println(line);
    }

    @Override
    public void close() {}
}
