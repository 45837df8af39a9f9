package freyalab.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/**
 * How much of a model's window a request takes: its text, and the chat template's framing around it. Safe for any
 * thread.
 *
 * <p>Sizes add up: a request is {@link #REPLY_OPENING} plus its messages and its tools. Every vendor frames a little
 * differently and prices attachments in its own way, so those parts are estimates.
 */
public final class RequestSize {
    /** The tokens that open the assistant's reply, once in each request. */
    public static final int REPLY_OPENING = 3;

    /**
     * Never less than the size under any byte-pair vocabulary, because a token holds at least one byte. It loads no
     * vocabulary, so ask it first: what fits by this measure fits.
     */
    public static final RequestSize UPPER_BOUND = new RequestSize((String text) -> text.getBytes(UTF_8).length);

    private static final int PER_MESSAGE = 4;
    private static final int PER_CALL = 8;
    private static final int PER_TOOL = 8;
    private static final int PER_ATTACHMENT = 765;
    /** A name that vendors refuse is sent with a hash at its end. */
    private static final int PER_CHANGED_NAME = 12;

    private static final Pattern PLAIN_NAME = Pattern.compile("[\\w-]*");

    private final ToIntFunction<String> tokens;

    public RequestSize(TokenCounter counter) {
        this(counter::count);
    }

    private RequestSize(ToIntFunction<String> tokens) {
        this.tokens = tokens;
    }

    public int of(Request request) {
        return REPLY_OPENING
                + request.messages().stream().mapToInt(this::of).sum()
                + request.tools().stream().mapToInt(this::of).sum();
    }

    public int of(Message message) {
        int size = PER_MESSAGE + count(message.content());
        if (message instanceof UserMessage user) {
            return size + user.attachments().stream().mapToInt(this::of).sum();
        }
        if (message instanceof AssistantMessage assistant
                && !assistant.toolCalls().isEmpty()) {
            // Some vendors want the reasoning of a tool turn back, so there must be room for it.
            return size
                    + count(assistant.reasoning())
                    + assistant.toolCalls().stream().mapToInt(this::of).sum();
        }
        return size;
    }

    public int of(ToolSpec tool) {
        return PER_TOOL + name(tool.name()) + count(tool.description()) + count(tool.schema());
    }

    /** Whether the request takes at most so many tokens. It counts them only if its bytes leave that in doubt. */
    public boolean fits(Request request, int maxTokens) {
        return UPPER_BOUND.of(request) <= maxTokens || of(request) <= maxTokens;
    }

    private int of(ToolCall call) {
        return PER_CALL + name(call.name()) + count(call.arguments());
    }

    // A model gets either the attachment or its description, and which is not known yet.
    private int of(Attachment attachment) {
        return PER_ATTACHMENT + count(attachment.description());
    }

    private int name(String name) {
        return count(name) + (PLAIN_NAME.matcher(name).matches() ? 0 : PER_CHANGED_NAME);
    }

    private int count(String text) {
        return tokens.applyAsInt(text);
    }
}
