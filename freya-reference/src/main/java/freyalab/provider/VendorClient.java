package freyalab.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.config.Model;
import freyalab.config.ModelOptions;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.stream.SseParser;
import freyalab.stream.ThoughtFilter;
import freyalab.support.Cancellation;
import freyalab.support.Json;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Speaks the OpenAI chat protocol or Gemini's, whichever the model's endpoint does. Safe for any thread. */
public final class VendorClient implements ModelClient {
    private final Transport transport;
    private final Supplier<SseParser> parsers;
    private final Function<Boolean, ThoughtFilter> filters;
    private final ErrorTriage triage;
    private final Clock clock;

    /**
     * @param parsers makes a parser for each reply
     * @param filters makes a filter for each reply, given whether that starts inside a thought
     */
    public VendorClient(
            Transport transport,
            Supplier<SseParser> parsers,
            Function<Boolean, ThoughtFilter> filters,
            ErrorTriage triage,
            Clock clock) {
        this.transport = transport;
        this.parsers = parsers;
        this.filters = filters;
        this.triage = triage;
        this.clock = clock;
    }

    @Override
    public Reply stream(Model model, Request request, ReplyListener listener, Cancellation cancellation) {
        cancellation.throwIfCancelled();
        var call = new Call(model, request);
        Dialect dialect =
                switch (model.endpoint().protocol()) {
                    case OPENAI -> new OpenAiDialect(call);
                    case GEMINI -> new GeminiDialect(call);
                };
        URI uri = dialect.uri();
        var failures = new Failures(call, uri, triage, clock);
        // By way of a String, whose encoder replaces half a surrogate pair where Jackson's would pass it on.
        byte[] body = Json.MAPPER
                .writeValueAsString(call.withExtraBody(dialect.body()))
                .getBytes(UTF_8);
        var draft = new ReplyDraft(listener, filters, call.isOn(ModelOptions.STARTS_IN_THOUGHT), Arrays.hashCode(body));

        try (var response = transport.post(uri, headers(call, dialect), body, call.timeout(), cancellation)) {
            if (response.status() / 100 != 2) {
                throw failures.refusal(response);
            }
            var decoder = new BodyDecoder(response.headers(), parsers.get(), dialect.chunkReader(draft), draft);
            receive(response, decoder, draft, new Watchdog(clock, call.timeout()), cancellation);
            return draft.toReply();
        } catch (ReplyFault fault) {
            throw failures.explain(fault);
        } catch (IOException e) {
            cancellation.throwIfCancelled();
            throw failures.explain(e);
        }
    }

    private static Map<String, String> headers(Call call, Dialect dialect) {
        var headers = new HashMap<>(Map.of("content-type", "application/json", "accept", "text/event-stream, */*"));
        String key = call.apiKey();
        if (!key.isEmpty()) {
            headers.putAll(dialect.credentials(key));
        }
        return headers;
    }

    private static void receive(
            Transport.Response response,
            BodyDecoder decoder,
            ReplyDraft draft,
            Watchdog watchdog,
            Cancellation cancellation)
            throws IOException {
        try {
            while (true) {
                byte[] bytes = watchdog.read(response, draft);
                if (bytes.length == 0) {
                    break;
                }
                decoder.feed(bytes, cancellation);
            }
        } catch (IOException e) {
            // Once the model has finished, silence or a reset can cost only the usage figures.
            if (!draft.isComplete()) {
                throw e;
            }
        }
        decoder.end();
    }
}
