package freyalab.cli.chaos;

import freyalab.cli.chaos.ReportedChanges.Entry;
import freyalab.cli.chaos.ReportedChanges.Status;
import freyalab.kit.lab.Invariant;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Checks that a request tells the questions and answers so far: whole, in order, and with their pictures.
 *
 * @param pictures what the user attached to each prompt, by the prompt's text
 */
record HistoryObserver(Map<String, List<Attachment>> pictures, RunLog log) {
    void check(ModelInput input, List<Entry> history, int turn) {
        if (!input.text().contains(Question.label(turn))) {
            log.broken(Invariant.WHOLE_TURNS, "the model was not sent the question that it is to answer");
        }
        for (Entry entry : history) {
            if (entry.status() == Status.WHOLE && !(entry.message() instanceof ToolMessage)) {
                checkWhole(input, entry.message());
            }
        }
        checkWholeTurns(input, history);
        checkOrder(input, history);
    }

    /** The first message of which a server that cut the request left too little. */
    static Optional<Message> firstLost(ModelInput read, List<Entry> history) {
        return history.stream()
                .filter(entry -> entry.status() == Status.WHOLE)
                .map(Entry::message)
                .filter(message -> !read.text().contains(message.content().strip()))
                .findFirst();
    }

    /** The proxy repairs a badly cut history, so a vendor accepts it. Only this check notices the cut. */
    private void checkWholeTurns(ModelInput input, List<Entry> history) {
        boolean questionLeftOut = false;
        for (Entry entry : history) {
            Message message = entry.message();
            boolean told = position(input, message) >= 0;
            if (message instanceof UserMessage) {
                questionLeftOut = !told && entry.status() != Status.SET_ASIDE;
            } else if (told && questionLeftOut) {
                log.broken(
                        Invariant.WHOLE_TURNS,
                        "the history was cut in the middle of a turn: the model was sent " + describe(message)
                                + " without its question");
            }
        }
    }

    private void checkWhole(ModelInput input, Message message) {
        if (!input.text().contains(message.content().strip())) {
            String sent = position(input, message) < 0 ? "was not sent " : "was sent only a part of ";
            log.broken(Invariant.NOTHING_MISSING, "the model " + sent + describe(message) + ", and nobody was told");
        }
        pictures.getOrDefault(message.content(), List.of()).forEach(picture -> checkPicture(input, picture));
    }

    private void checkPicture(ModelInput input, Attachment picture) {
        boolean attached = input.request().messages().stream()
                .anyMatch(message -> message instanceof UserMessage user
                        && user.attachments().stream()
                                .anyMatch(file -> file.base64().equals(picture.base64())));
        if (input.vendor() == Vendor.PRIMARY && !attached) {
            log.broken(Invariant.NOTHING_MISSING, "the primary model takes pictures, but was not sent the user's");
        } else if (!attached && !input.text().contains(picture.description())) {
            log.broken(Invariant.NOTHING_MISSING, "the backup model was sent neither a picture nor its description");
        }
    }

    /** The results of one reply may come in any order. */
    private void checkOrder(ModelInput input, List<Entry> history) {
        int latest = -1;
        int latestReply = -1;
        for (Entry entry : history) {
            Message message = entry.message();
            int position = position(input, message);
            if (position < 0) {
                continue;
            }
            if (position < (message instanceof ToolMessage ? latestReply : latest)) {
                log.broken(
                        Invariant.NOTHING_MISSING,
                        "the model was sent " + describe(message) + " before a message that is older");
            }
            String mark = Marks.first(message.content()).orElseThrow();
            if (message instanceof AssistantMessage && input.text().indexOf(mark, position + 1) >= 0) {
                log.broken(Invariant.NOTHING_MISSING, "the model was sent " + describe(message) + " twice");
            }
            latest = Math.max(latest, position);
            latestReply = message instanceof ToolMessage ? latestReply : position;
        }
    }

    /** -1 if it is not there, or has no mark. A question may be repeated later, so its first place counts. */
    private static int position(ModelInput input, Message message) {
        return Marks.first(message.content()).map(input.text()::indexOf).orElse(-1);
    }

    static String describe(Message message) {
        return "the " + message.role() + " message " + RunLog.quote(message.content());
    }
}
