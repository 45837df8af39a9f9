package freyalab.ch08.proxybuffering;

import freyalab.kit.lab.Lab;
import freyalab.stream.SseWriter;

public final class ProxyBufferingLab {
    public static final Lab<EventStream> LAB = Lab.define("ch08/proxy-buffering", 4, EventStream.class)
            .title("Behind nginx: silence, then one burst")
            .takes(15, "HTTP headers, and the event-stream rules in the lesson")
            .task("""
                    Write an event stream whose events reach the reader one by one, through nginx too.
                    Declare it as UTF-8 and as no-cache, keep an idle connection alive,
                    and frame data so that a line break in it cannot end the event.
                    """)
            .naive(NaiveEventStream.class)
            .fails("through-nginx", "the reader had 0")
            .fails("headers", "Content-Type")
            .fails("heartbeat", "no byte")
            .fails("line-breaks", "arrived as")
            .fails("resumable", "arrived as")
            .nearMiss(
                    NearMisses.NeverFlushes.class,
                    "The headers are right, but events wait in your own server's buffer for want of a flush.",
                    "flush-each",
                    "through-nginx",
                    "heartbeat")
            .nearMiss(
                    NearMisses.OnlyCacheControl.class,
                    "Cache-Control is about caching. nginx's buffering has a header of its own.",
                    "through-nginx")
            .reference(SseWriter.class);

    private ProxyBufferingLab() {}
}
