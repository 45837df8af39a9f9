package freyalab.ch01.sample;

import freyalab.provider.Transport;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A scripted response, of a kind that users of "OpenAI-compatible" servers have reported.
 *
 * @param expected what a client should make of it
 */
public record Quirk(String name, String oddity, int status, String body, String expected) {
    private static final String HIGH = delta("'content':'High '");
    private static final String TIDE = delta("'content':'tide'");
    private static final String STOP = "{'choices':[{'delta':{},'finish_reason':'stop'}]}";
    private static final String DONE = "[DONE]";
    private static final String PLAIN = events(HIGH, TIDE, STOP, DONE);
    private static final String TEXT = "\"High tide\"";
    private static final String TWO_CALLS = "date({}) time({})";

    public static final List<Quirk> REPLIES = List.of(
            reply("plain", "nothing odd", PLAIN, TEXT),
            reply("no-space", "no space after data:", PLAIN.replace("data: ", "data:"), TEXT),
            reply("bom", "starts with a byte order mark", "\uFEFF" + PLAIN, TEXT),
            reply("empty-data", "an empty event as keep-alive", events(HIGH, "", TIDE, STOP, DONE), TEXT),
            reply(
                    "usage-only",
                    "a last chunk with no choices",
                    events(HIGH, TIDE, STOP, "{'choices':[],'usage':{'prompt_tokens':9,'completion_tokens':2}}", DONE),
                    TEXT),
            reply(
                    "not-a-stream",
                    "plain JSON for a stream request",
                    "{'choices':[{'message':{'content':'High tide'},'finish_reason':'stop'}]}",
                    TEXT),
            reply(
                    "think-tags",
                    "thoughts inside the text",
                    events(delta("'content':'<think>hm</think>'")) + PLAIN,
                    TEXT),
            reply("cut-short", "ends with no finish reason", events(HIGH), "error: truncated"),
            reply(
                    "error-in-200",
                    "an error after status 200",
                    events(HIGH, "{'error':{'message':'upstream gone','code':502}}", DONE),
                    "error: unavailable"),
            reply("web-page", "a wrong base URL gives HTML", "<html><body>Sign in</body></html>", "error: protocol"),
            reply(
                    "two-calls",
                    "nothing odd",
                    events(
                            call("'index':0,'id':'a'", "date", "{}"),
                            call("'index':1,'id':'b'", "time", "{}"),
                            STOP,
                            DONE),
                    TWO_CALLS),
            reply(
                    "index-always-0",
                    "two calls share an index",
                    events(
                            call("'index':0,'id':'a'", "date", "{}"),
                            call("'index':0,'id':'b'", "time", "{}"),
                            STOP,
                            DONE),
                    TWO_CALLS),
            reply(
                    "name-repeated",
                    "every piece repeats the name",
                    events(
                            call("'index':0,'id':'a'", "date", "{"),
                            call("'index':0,'id':'a'", "date", "}"),
                            STOP,
                            DONE),
                    "date({})"),
            reply(
                    "blank-arguments",
                    "no arguments at all",
                    events(call("'index':0,'id':'a'", "date", ""), STOP, DONE),
                    "date({})"));

    public static final List<Quirk> ERRORS = List.of(
            error("no-credit", 429, "You have no credit left", "insufficient_quota", "quota"),
            error("per-minute", 429, "Quota exceeded for this minute", "429", "rate_limit"),
            error("bad-token", 401, "bad token", "401", "auth"),
            error("open-call", 400, "insufficient tool messages", "400", "bad_request"),
            error("too-long", 400, "Too long", "context_length_exceeded", "overflow"),
            new Quirk("gateway", "a web page", 502, "<html>Bad Gateway</html>", "error: unavailable"));

    /** A server that answers every request with this. */
    public Transport server() {
        return (uri, headers, request, timeout, cancellation) -> new Transport.Response() {
            private final ArrayDeque<byte[]> unread = new ArrayDeque<>(List.of(body.getBytes(StandardCharsets.UTF_8)));

            @Override
            public int status() {
                return status;
            }

            @Override
            public Map<String, String> headers() {
                return Map.of();
            }

            @Override
            public byte[] read(Duration timeout) {
                return unread.isEmpty() ? new byte[0] : unread.remove();
            }

            @Override
            public void close() {}
        };
    }

    // The JSON above has single quotes, to keep it legible.
    private static Quirk reply(String name, String oddity, String body, String expected) {
        return new Quirk(name, oddity, 200, body.replace('\'', '"'), expected);
    }

    private static Quirk error(String name, int status, String message, String code, String kind) {
        String body = "{\"error\":{\"message\":\"" + message + "\",\"code\":\"" + code + "\"}}";
        return new Quirk(name, message, status, body, "error: " + kind);
    }

    private static String events(String... data) {
        return Arrays.stream(data).map(event -> "data: " + event + "\n\n").collect(Collectors.joining());
    }

    private static String delta(String fields) {
        return "{'choices':[{'delta':{" + fields + "}}]}";
    }

    private static String call(String identity, String name, String arguments) {
        return delta(
                "'tool_calls':[{" + identity + ",'function':{'name':'" + name + "','arguments':'" + arguments + "'}}]");
    }
}
