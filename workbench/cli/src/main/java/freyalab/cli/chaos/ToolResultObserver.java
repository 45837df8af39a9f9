package freyalab.cli.chaos;

import freyalab.cli.chaos.ReplyWriter.PlannedCall;
import freyalab.cli.chaos.ReportedChanges.Entry;
import freyalab.cli.chaos.ReportedChanges.Status;
import freyalab.kit.lab.Invariant;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import java.util.List;
import java.util.Optional;

/** Compares the calls and results in a request with what the model wrote, and what the fake tools returned. */
record ToolResultObserver(ToolObserver tools, RunLog log) {
    void check(ModelInput input, List<Entry> history) {
        for (Entry entry : history) {
            if (entry.message() instanceof ToolMessage stored) {
                // An invalid call is mended or renamed before it is sent again, so it cannot be recognised.
                Optional<PlannedCall> call = tools.startedAs(stored.callId()).filter(planned -> !planned.isInvalid());
                String result = resultDue(call.flatMap(tools::output), stored).strip();
                if (entry.status() != Status.WHOLE) {
                    continue;
                }
                if (call.isPresent() && !input.usesTextProtocol()) {
                    checkPair(input.request().messages(), call.get(), result);
                } else {
                    checkInText(input.text(), call, result);
                }
            }
        }
    }

    /** A part words a refusal, an error or the note on a big result as it likes. The model must then read those words. */
    private String resultDue(Optional<String> output, ToolMessage stored) {
        if (output.isPresent() && output.get().length() > BigResultObserver.MAX_CHARS) {
            tools.bigResults.check(output.get(), stored.content());
            return stored.content();
        }
        return output.orElse(stored.content());
    }

    private void checkPair(List<Message> messages, PlannedCall planned, String result) {
        Optional<ToolCall> call = messages.stream()
                .filter(AssistantMessage.class::isInstance)
                .flatMap(reply -> ((AssistantMessage) reply).toolCalls().stream())
                .filter(sent -> planned.matches(sent.name(), sent.arguments()))
                .findFirst();
        if (call.isEmpty()) {
            broken("the model was not sent its call " + planned.text() + " as it wrote it");
            return;
        }
        String sent = messages.stream()
                .filter(message -> message instanceof ToolMessage answer
                        && answer.callId().equals(call.get().id()))
                .map(Message::content)
                .findFirst()
                .orElse("");
        if (!sent.contains(result)) {
            broken("call %d ended with %s, but the model was sent %s"
                    .formatted(planned.number(), RunLog.quote(result), RunLog.quote(sent)));
        }
    }

    private void checkInText(String text, Optional<PlannedCall> call, String result) {
        int from = call.map(planned -> planned.positionIn(text)).orElse(0);
        if (from < 0) {
            broken("the model was not sent its call " + call.orElseThrow().text());
        } else if (text.indexOf(result, from) < 0) {
            broken("a call ended with " + RunLog.quote(result) + ", but the model was not sent that after the call");
        }
    }

    private void broken(String evidence) {
        log.broken(Invariant.TRUE_RESULTS, evidence);
    }
}
