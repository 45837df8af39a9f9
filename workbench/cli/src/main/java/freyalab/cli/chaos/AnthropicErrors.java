package freyalab.cli.chaos;

import freyalab.Parts;
import freyalab.provider.ErrorTriage;
import freyalab.provider.StructuredErrorTriage;

/** The task of {@code error-triage} lacks Anthropic's phrases, so the exam must not demand them of a learner's part. */
final class AnthropicErrors {
    private static final String START = "{\"type\":\"error\"";

    private AnthropicErrors() {}

    static Parts leftToTheReference(Parts parts) {
        return parts.wrap(ErrorTriage.SLOT, (part, wiring) -> {
            var reference = new StructuredErrorTriage(wiring.get(Parts.CLOCK));
            return (status, headers, body) ->
                    (body.startsWith(START) ? reference : part).classify(status, headers, body);
        });
    }
}
