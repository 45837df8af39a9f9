package freyalab.cli.serve;

import freyalab.stream.SseEvent;

/** A stream of events that a reader can join at any time. */
interface Pipe {
    EventBuffer buffer();

    /** The first event for a reader that cannot resume. It replaces all they had, and the feed goes on from its id. */
    SseEvent reset();
}
