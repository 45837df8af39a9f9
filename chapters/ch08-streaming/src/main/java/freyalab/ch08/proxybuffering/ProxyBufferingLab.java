package freyalab.ch08.proxybuffering;

import freyalab.kit.lab.Lab;
import freyalab.stream.SseWriter;

public final class ProxyBufferingLab {
    public static final Lab<EventStream> LAB = Lab.define("ch08/proxy-buffering", 4, EventStream.class)
            .title("Behind nginx: silence, then one burst")
            .symptoms("""
                    Streaming works on my machine, but in production the whole answer appears at once.
                    Behind nginx the page stays blank for a long time, although the log shows tokens leaving on time.
                    While the model is silent, the connection drops after 60 seconds with "upstream timed out".
                    """)
            .keywords("""
                    not streaming, buffered, delayed, burst, locally, reverse proxy, load balancer,
                    X-Accel-Buffering, 504 Gateway Timeout
                    """)
            .takes(15, "HTTP headers, and the event-stream rules in the lesson")
            .task("""
                    Write an event stream whose events reach the reader one by one, through nginx too.
                    Declare it as text/event-stream with the charset UTF-8, and as no-cache.
                    The type and the data of each event arrive unchanged, but CR or CRLF in the data as one LF.
                    Each heartbeat sends bytes at once, but no event. An IOException reaches the caller.
                    Stretch: send an event's id and retry too. If its type or id holds a line break, write nothing,
                    and throw IllegalArgumentException.
                    """)
            .naive(NaiveEventStream.class)
            .fails("through-nginx", "the reader had 0")
            .fails("headers", "Content-Type")
            .fails("heartbeat", "no byte")
            .fails("line-breaks", "arrived as")
            .fails("any-events", "")
            .fails("resumable", "arrived as")
            .nearMiss(
                    NearMisses.NeverFlushes.class,
                    "The headers are right, but events wait in your own server's buffer for want of a flush.",
                    "flush-each",
                    "through-nginx",
                    "heartbeat",
                    "closed-connection",
                    "any-events")
            .nearMiss(
                    NearMisses.OnlyCacheControl.class,
                    "Cache-Control is about caching. nginx's buffering has a header of its own.",
                    "through-nginx")
            .nearMiss(
                    NearMisses.HidesErrors.class,
                    "It hides the IOException, as a PrintWriter does, so the model writes on for a closed tab.",
                    "closed-connection")
            .nearMiss(
                    NearMisses.StripsTheData.class,
                    "It strips the data, but the spaces and line breaks around a token are part of the answer.",
                    "framing",
                    "line-breaks",
                    "any-events")
            .nearMiss(
                    NearMisses.EncodesInSlices.class,
                    "Usual data arrives. Check rare and long data: a slice can end between an emoji's two chars.",
                    "any-events")
            .alternative(WriterEventStream.class)
            .reference(SseWriter.class);

    private ProxyBufferingLab() {}
}
