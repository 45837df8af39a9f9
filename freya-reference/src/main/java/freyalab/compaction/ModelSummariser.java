package freyalab.compaction;

import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.ToolMessage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.proxy.Models;
import freyalab.session.Session;
import freyalab.support.Cancellation;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Asks a session's model for a summary, in a request that fits the window itself. For one pass. */
final class ModelSummariser implements Summariser {
    private final String instructions;
    private final Predicate<Request> fits;
    private final Models models;
    private final Session session;
    private final Cancellation cancellation;
    private boolean summarised;

    ModelSummariser(
            String instructions, Predicate<Request> fits, Models models, Session session, Cancellation cancellation) {
        this.instructions = instructions;
        this.fits = fits;
        this.models = models;
        this.session = session;
        this.cancellation = cancellation;
    }

    /** Whether the model has written a summary. */
    boolean summarised() {
        return summarised;
    }

    @Override
    public String summarise(String previous, List<Message> messages, int maxTokens) {
        List<String> entries = messages.stream().map(ModelSummariser::entry).toList();
        // The longest entries lose their ends. If there are still too many, the oldest half goes.
        for (int count = entries.size(); count > 0; count /= 2) {
            List<String> latest = entries.subList(entries.size() - count, entries.size());
            Request request = Shortener.longest(length -> request(previous, latest, length, maxTokens), fits);
            if (fits.test(request)) {
                return ask(request);
            }
        }
        throw new ModelException(ErrorKind.OVERFLOW, "the window has no room for a summary request");
    }

    private String ask(Request request) {
        var caller = new Models.Caller(session.id(), session.state().model(), cancellation);
        Models.Answer answer = models.call(request, ReplyListener.NONE, caller);
        var usage = answer.reply().usage();
        if (usage != null) {
            session.update(state -> state.spending(usage, answer.cost()));
        }
        String summary = answer.reply().message().content();
        summarised = !summary.isBlank();
        return answer.reply().finish() == FinishReason.LENGTH ? Shortener.withoutLooseEnd(summary) : summary;
    }

    private Request request(String previous, List<String> entries, int entryLength, int maxTokens) {
        String conversation = entries.stream()
                .map(entry -> Shortener.shorten(entry, entryLength))
                .collect(Collectors.joining("\n"));
        String text = previous.isEmpty() ? conversation : "summary so far: " + previous + "\n" + conversation;
        String system = instructions.replace("{maxTokens}", String.valueOf(maxTokens));
        return new Request(
                List.of(new SystemMessage(system), new UserMessage(text)),
                List.of(),
                Map.of(Request.MAX_TOKENS, maxTokens));
    }

    // As plain text, because real calls and results would need their schemas, and the model might continue them.
    private static String entry(Message message) {
        if (message instanceof ToolMessage result) {
            return "result of " + result.name() + ": " + result.content();
        }
        var entry = new StringBuilder(message.role()).append(": ").append(message.content());
        if (message instanceof UserMessage user) {
            user.attachments()
                    .forEach(file -> entry.append(" [attached %s %s]".formatted(file.name(), file.description())));
        }
        if (message instanceof AssistantMessage reply) {
            reply.toolCalls().forEach(call -> entry.append(" [calls %s %s]".formatted(call.name(), call.arguments())));
        }
        return entry.toString();
    }
}
