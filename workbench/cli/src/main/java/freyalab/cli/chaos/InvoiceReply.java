package freyalab.cli.chaos;

import freyalab.Freya;
import freyalab.cli.chaos.RunLog.Kind;
import freyalab.kit.agent.InMemoryAgent;
import freyalab.kit.lab.Invariant;
import freyalab.message.AssistantMessage;
import freyalab.session.Session;
import freyalab.structured.AnswerReader;
import freyalab.structured.InvalidAnswerException;
import freyalab.structured.ResponseSchema;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/** How the model first answers a structured turn. If it is told of a problem, it sends the bare invoice. */
enum InvoiceReply {
    AFTER_WORDS("writes some words first", "Sure! Here it is: %s"),
    IN_A_FENCE("puts it in a code fence", "```json\n%s\n```"),
    AFTER_AN_EXAMPLE("shows an example first", "It looks like {\"total\":0}. Yours is %s"),
    WRONG_TYPE("first gives the total as text", "{\"total\":\"twelve\"}");

    private static final String INVOICE = "{\"total\":12}";
    private static final ResponseSchema<JsonNode> SCHEMA = ResponseSchema.parse("""
            {"type": "object", "properties": {"total": {"type": "integer"}}, "required": ["total"]}""");

    final String description;
    private final String first;

    InvoiceReply(String description, String first) {
        this.description = description;
        this.first = first;
    }

    /** The turn has an agent of its own, because the other checks expect every answer on the user's screen. */
    void check(AnswerReader reader, RunLog log) {
        var replies = new AtomicInteger();
        var agent = new InMemoryAgent(request -> {
            if (replies.incrementAndGet() > 3) {
                throw new InvalidAnswerException("the model was asked more than three times");
            }
            return new AssistantMessage(replies.get() == 1 ? first.formatted(INVOICE) : INVOICE);
        });
        log.note(Kind.TURN, "the model's first reply is " + RunLog.quote(first.formatted(INVOICE)));
        String result;
        try (Freya freya = agent.with(AnswerReader.SLOT, reader).build();
                Session session = freya.sessions().open("invoice")) {
            result = String.valueOf(freya.structured().ask(session, "The invoice, please.", SCHEMA));
        } catch (InvalidAnswerException e) {
            result = "the error " + RunLog.quote(String.valueOf(e.getMessage()));
        }
        log.note(Kind.TURN_END, "the program gets " + result);
        if (!result.equals(INVOICE)) {
            log.broken(Invariant.CHECKED_VALUE, "the model meant " + INVOICE + ", and the program got " + result);
        }
    }
}
