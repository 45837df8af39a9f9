package freyalab.cli.agent;

import freyalab.Freya;
import freyalab.agent.Finish;
import freyalab.agent.Outcome;
import freyalab.agent.UserPipe;
import freyalab.kit.text.TextFiles;
import freyalab.kit.text.UsageException;
import freyalab.message.UserMessage;
import freyalab.session.Session;
import freyalab.structured.ResponseSchema;
import freyalab.support.Cancellation;
import freyalab.support.CancelledException;
import freyalab.support.FreyaException;
import freyalab.tool.Approver;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/** Runs the turns of {@code --schema}. */
public record JsonAnswers(ResponseSchema<JsonNode> schema) {
    private static final int MAX_SCHEMA_BYTES = 256 << 10;

    /** @throws UsageException if the file is no JSON Schema */
    public static JsonAnswers read(Path file) {
        String text = TextFiles.read(file, MAX_SCHEMA_BYTES);
        try {
            return new JsonAnswers(ResponseSchema.parse(text));
        } catch (FreyaException e) {
            throw new UsageException(file + ": " + e.getMessage());
        }
    }

    /** The outcome's text is the checked value. The pipe gets no text. */
    public Outcome run(
            Freya freya,
            Session session,
            UserMessage prompt,
            UserPipe progress,
            Approver approver,
            Cancellation cancellation) {
        try {
            var answer = freya.structured().run(session, prompt, schema, progress, approver, cancellation);
            return new Outcome(Finish.STOP, JsonLines.safe(answer.value()), answer.usage(), answer.cost());
        } catch (CancelledException e) {
            return new Outcome(Finish.ABORTED, "", null, 0);
        }
    }
}
