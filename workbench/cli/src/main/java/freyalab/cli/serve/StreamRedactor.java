package freyalab.cli.serve;

import freyalab.config.Model;
import freyalab.support.KeyRedactor;
import java.util.List;

/** Redacts text that arrives in pieces. It delays nothing, so up to seven characters of a split key may show. */
final class StreamRedactor {
    private final KeyRedactor keys;
    private String tail = "";

    /** @param keys must keep the length of a text, as {@link #asterisks} does */
    StreamRedactor(KeyRedactor keys) {
        this.keys = keys;
    }

    static KeyRedactor asterisks(List<Model> models) {
        return new KeyRedactor(
                models.stream().map(model -> model.endpoint().apiKey()).toList(), "*"::repeat);
    }

    String next(String piece) {
        String joined = tail + piece;
        String shown = keys.redact(joined).substring(tail.length());
        tail = joined.substring(Math.max(0, joined.length() - KeyRedactor.RUN_LENGTH + 1));
        return shown;
    }
}
