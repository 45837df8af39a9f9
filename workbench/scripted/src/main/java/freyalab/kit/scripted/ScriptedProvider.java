package freyalab.kit.scripted;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.config.Endpoint;
import freyalab.config.Model;
import freyalab.config.ModelOptions;
import freyalab.message.AssistantMessage;
import freyalab.message.Request;
import freyalab.message.ToolCall;
import freyalab.message.Usage;
import freyalab.provider.Transport;
import freyalab.support.Cancellation;
import freyalab.support.FreyaException;
import freyalab.support.Sleeper;
import freyalab.token.BpeTokenCounter;
import freyalab.token.RequestSize;
import freyalab.token.TokenCounter;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A model vendor whose replies come from a {@link Script}, and which is as strict about requests as a real one. Use it
 * as a {@link Transport}, in memory, or put it on a socket with {@link ScriptedServer}.
 *
 * <p>Safe for any thread. Every setting can change while it runs, and holds from the next request on.
 */
public final class ScriptedProvider implements Transport {
    /** A larger request is refused with status 413. */
    public static final int MAX_REQUEST_BYTES = 32 << 20;

    private static final String MODEL = "scripted";

    private final Script script;
    private final Clock clock;
    private final Sleeper sleeper;
    private final TokenCounter counter;
    private final RequestSize size;
    private final PrefixCache cache;
    private final AtomicLong replies = new AtomicLong();
    private final Queue<Fault> nextFaults = new ConcurrentLinkedQueue<>();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final Queue<Request> probes = new ConcurrentLinkedQueue<>();
    private final Queue<String> refusals = new ConcurrentLinkedQueue<>();
    private final Set<String> scriptSignatures = ConcurrentHashMap.newKeySet();

    private volatile int window = Model.DEFAULT_WINDOW;
    private volatile Set<String> capabilities = Set.of("text");
    private volatile boolean alternatingRoles;
    private volatile List<String> forbiddenWords = List.of();
    private volatile boolean strictHistory;
    private volatile boolean bindsThinking;
    private volatile boolean anyParameters;
    private volatile String key = "";
    private volatile int silentCut;
    private volatile int bodyLimit = MAX_REQUEST_BYTES;
    private volatile boolean tellsWindow;
    private volatile List<Fault> faults = List.of();
    private volatile boolean recording;

    /** A provider with a fixed clock: the same requests get the same bytes, and in memory a stall times out at once. */
    public ScriptedProvider(Script script) {
        this(script, Clock.fixed(Instant.EPOCH, ZoneOffset.UTC), (duration, cancellation) -> {});
    }

    /** @param sleeper spends the time of stalls and drips in memory, whether that is real or virtual */
    public ScriptedProvider(Script script, Clock clock, Sleeper sleeper) {
        this(script, clock, sleeper, new BpeTokenCounter(EncodingType.O200K_BASE));
    }

    /** @param counter the model's own tokenizer, which measures requests and gives the usage figures */
    public ScriptedProvider(Script script, Clock clock, Sleeper sleeper, TokenCounter counter) {
        this.counter = counter;
        this.size = new RequestSize(counter);
        this.cache = new PrefixCache(counter);
        this.script = script;
        this.clock = clock;
        this.sleeper = sleeper;
    }

    /** The {@link DemoModel}, on real time. It tells its window. */
    public static ScriptedProvider demo() {
        return new ScriptedProvider(new DemoModel(), Clock.systemUTC(), Sleeper.system()).tellsWindow(true);
    }

    /** How many tokens a request and its reply may take together. */
    public ScriptedProvider window(int tokens) {
        if (tokens < 1) {
            throw new FreyaException("a window must hold at least 1 token, not " + tokens);
        }
        window = tokens;
        return this;
    }

    /** What it takes besides text: {@code image}, {@code audio}, or at first neither. */
    public ScriptedProvider accepting(String... kinds) {
        capabilities =
                Set.copyOf(Stream.concat(Stream.of("text"), Stream.of(kinds)).toList());
        return this;
    }

    /** Like a strict chat template: one system message at most, and then user and assistant in turn. Off at first. */
    public ScriptedProvider alternatingRoles(boolean required) {
        alternatingRoles = required;
        return this;
    }

    /** Refuses every request that holds one of these words, in any message. Give none to stop. */
    public ScriptedProvider moderating(String... words) {
        if (Stream.of(words).anyMatch(String::isEmpty)) {
            throw new FreyaException("a word to refuse cannot be empty");
        }
        forbiddenWords = List.of(words);
        return this;
    }

    /** Refuses a history with a tool call whose name or id OpenAI would not take. Off at first. */
    public ScriptedProvider strictHistory(boolean strict) {
        strictHistory = strict;
        return this;
    }

    /**
     * Like the newest Claude models, refuses a thinking block if the tools, the system text or a message before it have
     * changed since it was signed. Off at first.
     */
    public ScriptedProvider bindsThinking(boolean binds) {
        bindsThinking = binds;
        return this;
    }

    /** Like many compatible servers, takes parameters that the vendor does not document. Off at first. */
    public ScriptedProvider anyParameters(boolean any) {
        anyParameters = any;
        return this;
    }

    /** Answers with status 401 unless this key is in the vendor's own header. Empty, as at first, needs no key. */
    public ScriptedProvider requiringKey(String required) {
        key = required;
        return this;
    }

    /** Reads no more than so many tokens of a request, and answers those with status 200. 0, as at first, is off. */
    public ScriptedProvider silentCut(int tokens) {
        if (tokens < 0) {
            throw new FreyaException("a silent cut must leave at least 1 token, not " + tokens);
        }
        silentCut = tokens;
        return this;
    }

    /** Refuses a larger request with status 413. At first the limit is {@link #MAX_REQUEST_BYTES}, its highest. */
    public ScriptedProvider bodyLimit(int bytes) {
        if (bytes < 1 || bytes > MAX_REQUEST_BYTES) {
            throw new FreyaException("a body limit must be from 1 to " + MAX_REQUEST_BYTES + " bytes, not " + bytes);
        }
        bodyLimit = bytes;
        return this;
    }

    /** Like vLLM, gives its window in the list of models, unless it cuts in silence. Off at first. */
    public ScriptedProvider tellsWindow(boolean tells) {
        tellsWindow = tells;
        return this;
    }

    /** The faults that every request meets from now on, in place of the earlier ones. Give none to remove them. */
    public ScriptedProvider faults(Fault... all) {
        faults = List.of(all);
        return this;
    }

    /** Queues faults that happen once: the first to the next request, the second to the one after. Probes get none. */
    public ScriptedProvider failNext(Fault... oneEach) {
        nextFaults.addAll(List.of(oneEach));
        return this;
    }

    /** Starts to keep {@link #requests}, {@link #probes} and {@link #refusals}, which grow without bound. */
    public ScriptedProvider recording() {
        recording = true;
        return this;
    }

    /** The chat requests that could be read, oldest first, without the probes. */
    public List<Request> requests() {
        return List.copyOf(requests);
    }

    /** The requests that the agent sent only to see how the server takes them, oldest first. */
    public List<Request> probes() {
        return List.copyOf(probes);
    }

    /** Why requests were refused, oldest first. Injected faults and refused probes are not among them. */
    public List<String> refusals() {
        return List.copyOf(refusals);
    }

    /** Its model as now set, for a client that has this provider as its transport. No socket is behind the URL. */
    public Model model() {
        return model(Endpoint.Protocol.OPENAI);
    }

    /** The same model, for a client of that protocol. */
    public Model model(Endpoint.Protocol protocol) {
        return model(protocol, "http://scripted.invalid");
    }

    /**
     * The same model at another address, such as {@code http://second.invalid}. A signature holds only at the address
     * that gave it, so two providers in one test need two addresses.
     */
    public Model model(Endpoint.Protocol protocol, String origin) {
        WireProtocol wire = WireProtocols.ALL.stream()
                .filter(candidate -> candidate.client().equals(protocol))
                .findFirst()
                .orElseThrow(() -> new FreyaException("the scripted provider does not speak " + protocol));
        return new Model(
                new Endpoint(
                        MODEL, protocol, origin + wire.basePath(), key, key.isEmpty() ? "no key" : "the scripted key"),
                MODEL,
                Map.of(
                        "contextWindow",
                        window,
                        ModelOptions.NEVER_CUTS,
                        silentCut == 0,
                        "capabilities",
                        capabilities.stream().sorted().toList()));
    }

    @Override
    public Response post(
            URI uri, Map<String, String> headers, byte[] body, Duration timeout, Cancellation cancellation) {
        cancellation.throwIfCancelled();
        return new FaultyResponse(respond("POST", uri, headers, body), sleeper, cancellation);
    }

    @Override
    public Response get(URI uri, Map<String, String> headers, Duration timeout, Cancellation cancellation) {
        cancellation.throwIfCancelled();
        return new FaultyResponse(respond("GET", uri, headers, new byte[0]), sleeper, cancellation);
    }

    private PlannedResponse respond(String method, URI uri, Map<String, String> headers, byte[] body) {
        var lowerCase = new HashMap<String, String>();
        headers.forEach((name, value) -> lowerCase.put(name.toLowerCase(Locale.ROOT), value));
        return respond(method, uri.getScheme() + "://" + uri.getAuthority(), uri, lowerCase, body);
    }

    /** @param headers with their names in lower case */
    PlannedResponse respond(String method, String origin, URI uri, Map<String, String> headers, byte[] body) {
        WireProtocol wire = WireProtocols.at(uri.getPath(), headers);
        try {
            if (!key.isEmpty() && !key.equals(wire.key(headers))) {
                throw new Refusal(401, "invalid_api_key", "The key is missing or wrong.");
            }
            if (method.equals("POST") && wire.isChat(uri)) {
                var signatures = new Signatures(wire.client() + " " + origin, scriptSignatures, bindsThinking);
                return chat(wire, new Incoming(uri, headers, parse(body), signatures, anyParameters));
            }
            if (method.equals("GET") && uri.getPath().equals(wire.basePath() + "/models")) {
                return PlannedResponse.json(
                        wire.modelList(MODEL, tellsWindow && silentCut == 0 ? window : 0), Faults.NONE);
            }
            throw new Refusal(
                    404,
                    "unknown_url",
                    "There is no " + method + " " + uri.getPath() + ". Try POST /v1/chat/completions.");
        } catch (Refusal refusal) {
            // An agent expects some of its probes and of its questions about the window to fail.
            if (recording && !method.equals("GET") && !AgentWords.isProbe(new String(body, UTF_8))) {
                refusals.add(String.valueOf(refusal.getMessage()));
            }
            return PlannedResponse.error(refusal, wire, Faults.NONE);
        }
    }

    private JsonNode parse(byte[] body) {
        if (body.length > bodyLimit) {
            throw new Refusal(413, "request_too_large", "A request may have " + bodyLimit + " bytes at most.");
        }
        return Fields.parse(body);
    }

    private PlannedResponse chat(WireProtocol wire, Incoming incoming) {
        ChatRequest sent = wire.read(incoming);
        boolean probe = AgentWords.isProbe(sent.request());
        if (recording) {
            (probe ? probes : requests).add(sent.request());
        }
        var limits = new ModelLimits(window, capabilities, alternatingRoles);
        new ContentRules(forbiddenWords, strictHistory).check(sent.request().messages());
        limits.checkMessages(sent.request().messages());
        int most = silentCut;
        boolean cut = most > 0 && !size.fits(sent.request(), most);
        ChatRequest chat = cut ? sent.with(new SilentCut(most, counter).apply(sent.request())) : sent;
        IntSupplier read = () -> cut ? most : size.of(sent.request());
        limits.checkSize(chat, size, wire);
        var due = new Faults(Stream.of(
                        Stream.ofNullable(probe ? null : nextFaults.poll()),
                        script.faults(chat.offered()).stream(),
                        faults.stream())
                .flatMap(some -> some)
                .toList());
        return due.find(Fault.Status.class)
                .map(status -> PlannedResponse.error(new Refusal(status), wire, due.chunking()))
                .orElseGet(() -> reply(wire, chat, read, limits.window(), due).writtenIn(wire));
    }

    private Completion reply(WireProtocol wire, ChatRequest chat, IntSupplier read, int window, Faults due) {
        long number = replies.incrementAndGet();
        Generation written = due.has(Fault.Blocked.class)
                ? Generation.BLOCKED
                : Generation.of(
                        withCallIds(wire.allowed(scripted(chat), chat), chat.request(), number), chat, window, counter);
        Generation generation = due.has(Fault.OutputLimit.class) ? written.atOutputLimit() : written;
        PrefixCache.Use cached = wire.useCache(chat, cache, size);
        Supplier<Usage> usage = () -> {
            int prompt = read.getAsInt();
            int found = Math.min(prompt, cached.read().getAsInt());
            int stored = Math.min(prompt - found, cached.written().getAsInt());
            return new Usage(prompt, (long) generation.tokens(counter) * chat.choices(), found, stored);
        };
        return new Completion(number, clock.instant().getEpochSecond(), chat, generation, usage, due);
    }

    private AssistantMessage scripted(ChatRequest chat) {
        try {
            return script.reply(chat.offered());
        } catch (FreyaException e) {
            throw new Refusal(400, "script_refused", String.valueOf(e.getMessage()));
        }
    }

    // The count restarts with each provider. The history's length keeps the ids of a stored session unique.
    private static AssistantMessage withCallIds(AssistantMessage reply, Request request, long number) {
        var calls = new ArrayList<ToolCall>();
        for (ToolCall call : reply.toolCalls()) {
            String id = "call_" + number + "_" + request.messages().size() + "_" + calls.size();
            calls.add(call.id().isEmpty() ? new ToolCall(id, call.name(), call.arguments(), call.signature()) : call);
        }
        return new AssistantMessage(reply.content(), reply.reasoning(), calls, reply.signature());
    }
}
