package freyalab.cli.serve;

import freyalab.stream.SseEvent;

/** A stream of events that a reader can join at any time. */
interface Pipe {
    EventBuffer buffer();

    /** The first event for a reader that cannot resume. It replaces all earlier events. The rest follow from its id. */
    SseEvent reset();
}
