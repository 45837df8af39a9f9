package example;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.agent.InMemoryAgent;
import freyalab.kit.scripted.Script;
import freyalab.structured.ResponseSchema;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The manual's example of structured output. */
class InvoiceTest {
    @Test
    void aRecordComesOutOfAFencedReply() {
        var agent = new InMemoryAgent(Script.of("""
                ```json
                {"lines": [{"item": "tea", "price": 4.50}], "due": null}
                ```"""));
        try (var freya = agent.build();
                var session = freya.sessions().open("test")) {
            record Line(String item, BigDecimal price) {}
            record Invoice(List<Line> lines, Optional<LocalDate> due) {}

            ResponseSchema<Invoice> schema = ResponseSchema.of(Invoice.class);
            Invoice invoice = freya.structured().ask(session, "One tea, 4.50", schema);

            assertThat(invoice)
                    .isEqualTo(new Invoice(List.of(new Line("tea", new BigDecimal("4.50"))), Optional.empty()));
        }
    }
}
