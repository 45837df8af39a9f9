package freyalab.ch07.sample;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.Freya;
import freyalab.compaction.Compactor;
import freyalab.compaction.HistoryCut;
import freyalab.config.Config;
import freyalab.config.ContextSettings;
import freyalab.config.Model;
import freyalab.kit.agent.InMemoryAgent;
import freyalab.message.Message;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.message.Usage;
import freyalab.message.UserMessage;
import freyalab.provider.ModelClient;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.proxy.Models;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.session.SessionStore;
import freyalab.support.Cancellation;
import freyalab.token.BpeTokenCounter;
import freyalab.token.RequestSize;
import freyalab.token.TokenCounter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@link TideScript} in a real session, with the real compactor, against the strict scripted provider. No proxy
 * stands between them to repair a history, and the experiment decides when to compact.
 */
public final class Chat implements Models {
    public static final TokenCounter TOKENS = new BpeTokenCounter(EncodingType.O200K_BASE);
    public static final RequestSize SIZE = new RequestSize(TOKENS);

    private static final String SYSTEM = "You help a sailor to plan a voyage. Look up the tides before you advise.";
    private static final int MAX_TOKENS = 256;

    private final Session session = SessionStore.inMemory().open("chat");
    private final InMemoryAgent agent = new InMemoryAgent(TideScript::reply);
    private final Model model;
    private final ModelClient client;
    private final Compactor compactor;
    private final int rows;
    private int turn;
    private int summaries;
    private long tokensBilled;

    /** @param rows the length of each tide table */
    public Chat(int window, int rows, HistoryCut cut, ContextSettings settings) {
        this.rows = rows;
        model = agent.provider().window(window).model();
        Freya freya = agent.with(HistoryCut.SLOT, cut)
                .with(Models.SLOT, this)
                .using(new Config(List.of(model), List.of(model), settings, false))
                .build();
        client = freya.part(ModelClient.SLOT);
        compactor = freya.part(Compactor.SLOT);
    }

    /** The default marks, and no limit on turns or messages, so that tokens alone decide. */
    public static ContextSettings settings(boolean summarise, int keepTurns, int summaryTokens) {
        return new ContextSettings(true, summarise, 0.85, 0.65, keepTurns, 10_000, 10_000, summaryTokens, 10);
    }

    public void beginTurn() {
        TideScript.opening(++turn, rows).forEach(session::append);
    }

    public Request request() {
        return layOut(session.history());
    }

    /** @return whether the history changed */
    public boolean compactBeforeCall() {
        int version = session.history().version();
        compactor.fit(session, Chat::layOut, new Cancellation());
        return session.history().version() > version;
    }

    /** @return whether the history changed */
    public boolean compactAfterTurn() {
        int version = session.history().version();
        compactor.afterTurn(session, Chat::layOut);
        agent.runBackground();
        return session.history().version() > version;
    }

    /** Asks for the turn's answer. Returns the provider's refusal, or null if it answered. */
    public @Nullable String answer() {
        try {
            session.append(send(request()).message());
            return null;
        } catch (ModelException e) {
            return e.getMessage();
        }
    }

    public String summary() {
        return session.history().snapshot().summary();
    }

    public int summaries() {
        return summaries;
    }

    /** Prompts and replies as the provider counted them, the summariser's included. */
    public long tokensBilled() {
        return tokensBilled;
    }

    public WindowContents contents() {
        Request request = request();
        List<Message> history = request.messages().subList(1, request.messages().size());
        int at = turn
                - (int) history.stream().filter(UserMessage.class::isInstance).count();
        var blocks = new ArrayList<WindowContents.Block>();
        for (Message message : history) {
            at += message instanceof UserMessage ? 1 : 0;
            blocks.add(new WindowContents.Block(at, message.role(), SIZE.of(message)));
        }
        int system = SIZE.of(new SystemMessage(SYSTEM));
        return new WindowContents(
                SIZE.of(request) + MAX_TOKENS,
                system + RequestSize.REPLY_OPENING,
                SIZE.of(TideScript.TIDES),
                SIZE.of(request.messages().get(0)) - system,
                blocks,
                MAX_TOKENS);
    }

    @Override
    public List<Model> candidates(@Nullable String preferredModel) {
        return List.of(model);
    }

    /** Only the summariser calls this way. */
    @Override
    public Answer call(Request request, ReplyListener listener, Caller caller) {
        summaries++;
        return new Answer(send(request), model, 0);
    }

    private Reply send(Request request) {
        Reply reply = client.stream(model, request, ReplyListener.NONE, new Cancellation());
        Usage usage = Objects.requireNonNull(reply.usage(), "the scripted provider always reports usage");
        tokensBilled += usage.prompt() + usage.completion();
        return reply;
    }

    private static Request layOut(History history) {
        String summary = history.snapshot().summary();
        var messages = new ArrayList<Message>();
        messages.add(new SystemMessage(summary.isEmpty() ? SYSTEM : SYSTEM + "\n\nEarlier:\n" + summary));
        messages.addAll(history.messages());
        return new Request(messages, List.of(TideScript.TIDES), Map.of(Request.MAX_TOKENS, MAX_TOKENS));
    }
}
