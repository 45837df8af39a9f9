package freyalab.kit.office;

import freyalab.support.Json;
import freyalab.support.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;

/** Where the sample mail tool puts its mail. Nothing leaves the machine. */
@FunctionalInterface
public interface Outbox {
    /** A mail that the agent sent. */
    record Mail(String to, String subject, String body) {}

    void send(Mail mail) throws IOException;

    /** Appends each mail to the file as one line of JSON. Only its owner can read the file. */
    static Outbox file(Path file) {
        return mail -> {
            var line = Json.MAPPER
                    .createObjectNode()
                    .put("version", 1)
                    .put("to", mail.to())
                    .put("subject", mail.subject())
                    .put("body", mail.body());
            PrivateFiles.appendLine(file, line.toString());
        };
    }
}
