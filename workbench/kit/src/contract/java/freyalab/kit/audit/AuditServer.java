package freyalab.kit.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.scripted.DemoModel;
import freyalab.kit.scripted.Fault;
import freyalab.kit.scripted.Script;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.scripted.ScriptedServer;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.ToolMessage;
import freyalab.provider.Transport;
import freyalab.support.Cancellation;
import freyalab.support.Sleeper;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The scripted provider of one run. It replies as the turns say, and records each exchange. */
final class AuditServer implements Script, AutoCloseable {
    private static final int WINDOW = 1_000_000;

    /** For a request that belongs to no turn, such as one for a title. */
    private static final Reply OTHER = Reply.of(DemoModel.LABEL + "OK.");

    /** Keeps events apart, so that only the scenario about glued events has them. */
    private static final Fault USUAL_GAP = new Fault.Drip(Duration.ofMillis(5));

    private final List<Turn> turns;
    private final List<Exchange> exchanges = new CopyOnWriteArrayList<>();
    private final Cancellation closing = new Cancellation();
    private final ScriptedServer server;
    private volatile long firstRequestNanos;
    private @Nullable Turn latestTurn;

    // The request that the provider is working on. It handles one at a time.
    private @Nullable Turn turn;
    private @Nullable Request request;
    private Reply reply = OTHER;

    AuditServer(List<Turn> turns, Consumer<ScriptedProvider> settings) {
        this.turns = List.copyOf(turns);
        // Many vendors take parameters of their own. One scenario judges those, and they must not fail all others.
        var provider = new ScriptedProvider(this).window(WINDOW).anyParameters(true);
        settings.accept(provider.faults(USUAL_GAP));
        server = ScriptedServer.start(provider, 0, this::intercept);
    }

    String origin() {
        return server.origin();
    }

    List<Exchange> exchanges() {
        return List.copyOf(exchanges);
    }

    /** Since the first request. */
    Duration now() {
        return Duration.ofNanos(System.nanoTime() - firstRequestNanos);
    }

    private Transport.Response intercept(
            String method, String path, byte[] body, Supplier<Transport.Response> provider) {
        if (!method.equals("POST")) {
            return provider.get();
        }
        RecordedResponse response = record(path, new String(body, UTF_8), provider);
        Sleeper.system().sleep(response.delay, closing);
        return response;
    }

    private synchronized RecordedResponse record(String path, String body, Supplier<Transport.Response> provider) {
        if (exchanges.isEmpty()) {
            firstRequestNanos = System.nanoTime();
        }
        Duration arrival = now();
        turn = turns.stream()
                .filter(candidate -> Exchange.isChat(path) && body.contains(candidate.marker))
                .max(Comparator.comparingInt(candidate -> body.lastIndexOf(candidate.marker)))
                .orElse(null);
        request = null;
        reply = OTHER;
        var response = new RecordedResponse(provider.get(), reply.delay());
        exchanges.add(new Exchange(
                exchanges.size() + 1,
                arrival,
                path,
                body,
                turn,
                request,
                response.status(),
                response.headers(),
                response.chunks));
        return response;
    }

    @Override
    public List<Fault> faults(Request valid) {
        request = valid;
        List<Message> messages = valid.messages();
        if (turn == null && messages.get(messages.size() - 1) instanceof ToolMessage) {
            // In a long tool loop, a sliding window may have dropped the prompt.
            turn = latestTurn;
        }
        latestTurn = turn == null ? latestTurn : turn;
        reply = turn == null ? OTHER : turn.replyTo(call(turn, valid));
        return reply.faults();
    }

    @Override
    public AssistantMessage reply(Request valid) {
        return reply.message();
    }

    private Turn.Call call(Turn current, Request valid) {
        int step = 0;
        for (Message message : valid.messages()) {
            if (message instanceof AssistantMessage) {
                step++;
            } else if (message.content().contains(current.marker)) {
                step = 0;
            }
        }
        List<Exchange> earlier =
                exchanges.stream().filter(other -> other.turn() == current).toList();
        long repeats = earlier.stream()
                .flatMap(other -> other.accepted().stream())
                .filter(other -> other.messages().equals(valid.messages()))
                .count();
        Duration elapsed =
                earlier.isEmpty() ? Duration.ZERO : now().minus(earlier.get(0).at());
        return new Turn.Call(valid, step, (int) repeats, elapsed);
    }

    @Override
    public void close() {
        server.close();
        closing.cancel();
    }

    private final class RecordedResponse implements Transport.Response {
        private final Transport.Response response;
        private final Duration delay;
        private final List<Exchange.Chunk> chunks = new CopyOnWriteArrayList<>();

        RecordedResponse(Transport.Response response, Duration delay) {
            this.response = response;
            this.delay = delay;
        }

        @Override
        public int status() {
            return response.status();
        }

        @Override
        public Map<String, String> headers() {
            return response.headers();
        }

        @Override
        public byte[] read(Duration timeout) throws IOException {
            byte[] bytes = response.read(timeout);
            chunks.add(new Exchange.Chunk(now(), bytes));
            return bytes;
        }

        @Override
        public void close() {
            response.close();
        }
    }
}
