package freyalab.ch01.requestshaping;

import static freyalab.ch01.sample.Texts.show;
import static org.assertj.core.api.Assertions.fail;

import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.kit.text.Text;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.proxy.RequestShaper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One request for one model, and what must hold of the result. Wording and layout of added text are free. */
record Shaping(String modelId, Map<String, Object> entry, Request request) {
    static final List<String> PARAMETERS = List.of(
            "maxTokens",
            "temperature",
            "topP",
            "topK",
            "stopSequences",
            "presencePenalty",
            "frequencyPenalty",
            "responseFormat",
            "seed");

    static final String DATA = "iVBORw0KGgoA";

    Model model() {
        var endpoint = new Endpoint("p", Endpoint.Protocol.OPENAI, "http://shape.invalid", "", "KEY");
        return new Model(endpoint, modelId, entry);
    }

    void check(RequestShaper shaper) {
        check(shaper, shaper.shape(model(), request));
    }

    void check(RequestShaper shaper, Request sent) {
        if (!sent.tools().equals(request.tools())) {
            fail("%s: the tools %s became %s", this, request.tools(), sent.tools());
        }
        if (sent.messages().size() != request.messages().size()) {
            fail("%s became %s: each message must keep its place", this, describe(sent.messages()));
        }
        for (int i = 0; i < sent.messages().size(); i++) {
            Message before = request.messages().get(i);
            Message after = sent.messages().get(i);
            if (before instanceof UserMessage stored && after instanceof UserMessage shaped) {
                checkAttachments(stored, shaped);
                checkNotes(shaper, stored);
            } else if (!after.equals(before)) {
                fail("%s: %s needed no change, but became %s", this, before, after);
            }
        }
        checkNotesAreSent(shaper, sent);
        checkParameters(sent);
    }

    private void checkParameters(Request sent) {
        var due = new TreeMap<>(entry);
        due.keySet().retainAll(PARAMETERS);
        due.putAll(request.parameters());
        if (!sent.parameters().equals(due)) {
            fail(
                    "the model's entry %s and the call's %s: the server got %s, not %s",
                    new TreeMap<>(entry), new TreeMap<>(request.parameters()), new TreeMap<>(sent.parameters()), due);
        }
    }

    private void checkAttachments(UserMessage stored, UserMessage sent) {
        List<Attachment> accepted =
                stored.attachments().stream().filter(this::accepts).toList();
        for (Attachment file : sent.attachments()) {
            require(accepts(file), sent, "the " + file.kind() + " is still attached, which draws a 400");
        }
        require(sent.attachments().equals(accepted), sent, "an attachment that the model takes is gone or moved");
        if (accepted.size() == stored.attachments().size()) {
            require(sent.equals(stored), sent, "this message needed no change");
        }
        require(!sent.content().contains(DATA), sent, "the text holds the attachment's data");
        requireTimes(stored, stored.content(), sent);
        require(
                stored.content().isBlank() || sent.content().contains(stored.content()),
                sent,
                "the white space around the user's text was changed");
        for (Attachment file : stored.attachments()) {
            requireTimes(stored, file.description(), sent);
        }
    }

    private void requireTimes(UserMessage stored, String text, UserMessage sent) {
        long described = stored.attachments().stream()
                .filter(file -> !accepts(file) && file.description().equals(text))
                .count();
        long due = described + (stored.content().equals(text) ? 1 : 0);
        String part = text.strip();
        if (!part.isEmpty()) {
            int times =
                    (sent.content().length() - sent.content().replace(part, "").length()) / part.length();
            require(times == due, sent, times < due ? "it lacks " + show(part) : "it has " + show(part) + " too often");
        }
    }

    /** A note may have any words, so we know it by its effect: without the attachment, the text is another. */
    private void checkNotes(RequestShaper shaper, UserMessage stored) {
        for (int i = 0; i < stored.attachments().size(); i++) {
            Attachment file = stored.attachments().get(i);
            if (needsNote(file)) {
                var files = new ArrayList<>(stored.attachments());
                Message sent = alone(shaper, stored.content(), files);
                files.set(i, new Attachment(file.name(), file.mediaType(), file.base64(), ""));
                require(
                        visible(sent).equals(visible(alone(shaper, stored.content(), files))),
                        sent,
                        "white space was taken for the description of " + file.name());
                files.remove(i);
                require(
                        !visible(sent).equals(visible(alone(shaper, stored.content(), files))),
                        sent,
                        "the " + file.kind() + " " + file.name() + " is gone with no note");
            }
        }
    }

    /** The same test for the whole request: each message that needs a note must have one of its own. */
    private void checkNotesAreSent(RequestShaper shaper, Request sent) {
        for (int i = 0; i < request.messages().size(); i++) {
            if (request.messages().get(i) instanceof UserMessage stored
                    && stored.attachments().stream().anyMatch(this::needsNote)) {
                var messages = new ArrayList<>(request.messages());
                List<Attachment> others = stored.attachments().stream()
                        .filter(file -> !needsNote(file))
                        .toList();
                messages.set(i, new UserMessage(stored.content(), others));
                Request without = shaper.shape(model(), new Request(messages, request.tools(), request.parameters()));
                Message shaped = sent.messages().get(i);
                require(
                        without.messages().size() != messages.size()
                                || !visible(shaped)
                                        .equals(visible(without.messages().get(i))),
                        shaped,
                        "an attachment is gone with no note");
            }
        }
    }

    private Message alone(RequestShaper shaper, String text, List<Attachment> files) {
        List<Message> sent =
                shaper.shape(model(), Request.of(new UserMessage(text, files))).messages();
        return sent.isEmpty() ? new UserMessage("") : sent.get(0);
    }

    private static String visible(Message message) {
        String text = message.content();
        for (String space : List.of(" ", "\t", "\r", "\n", "\u3000")) {
            text = text.replace(space, "");
        }
        return text;
    }

    private boolean accepts(Attachment file) {
        return model().accepts(file.kind());
    }

    private boolean needsNote(Attachment file) {
        return !accepts(file) && file.description().isBlank();
    }

    private void require(boolean holds, Message sent, String otherwise) {
        if (!holds) {
            fail("%s: it got %s, and %s", this, describe(sent), otherwise);
        }
    }

    @Override
    public String toString() {
        return Text.shorten(describe(request.messages()), 500) + ", for a model that takes "
                + entry.getOrDefault("capabilities", "no attachments");
    }

    private static String describe(List<Message> messages) {
        return messages.stream().map(Shaping::describe).collect(Collectors.joining(", ", "[", "]"));
    }

    private static String describe(Message message) {
        List<Attachment> files = message instanceof UserMessage user ? user.attachments() : List.of();
        return message.role() + " " + show(message.content())
                + files.stream()
                        .map(file -> " +" + file.kind() + "(" + file.name() + ", " + show(file.description()) + ")")
                        .collect(Collectors.joining());
    }
}
