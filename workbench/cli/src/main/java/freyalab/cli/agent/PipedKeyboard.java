package freyalab.cli.agent;

import freyalab.kit.text.TextFiles;
import freyalab.support.Cancellation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Reads one prompt or command a line from a pipe. No line counts as an approval, and Ctrl-C ends the program. */
final class PipedKeyboard implements Keyboard {
    @Override
    public boolean isInteractive() {
        return false;
    }

    @Override
    public Optional<String> nextLine() {
        // By hand, because readLine() has no limit. One byte past it is enough for the line to be refused.
        var line = new ByteArrayOutputStream();
        try {
            int next = System.in.read();
            if (next == -1) {
                return Optional.empty();
            }
            for (; next != -1 && next != '\n' && line.size() <= Stdin.MAX_PROMPT_BYTES; next = System.in.read()) {
                line.write(next);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        var bytes = new ByteArrayInputStream(line.toByteArray());
        return Optional.of(TextFiles.read(bytes, "a line of standard input", Stdin.MAX_PROMPT_BYTES)
                .replaceFirst("\r$", ""));
    }

    @Override
    public String answer(String question) {
        return "";
    }

    @Override
    public void cancelOnCtrlC(Cancellation work) {}

    @Override
    public void note(String line) {
        System.err.println(line);
    }

    @Override
    public void close() {}
}
