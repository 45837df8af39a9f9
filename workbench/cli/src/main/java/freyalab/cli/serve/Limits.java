package freyalab.cli.serve;

import java.time.Duration;

/**
 * Limits that keep a client from holding a thread or memory for ever.
 *
 * @param socket how long a request may take to arrive, and a write to finish
 * @param heartbeat the longest silence on a stream; a closed tab is detected only by a write
 * @param stream how long a stream lasts; a reader that is still connected then resumes it
 * @param unwatched a turn with no reader for this long is stopped, and an idle session's buffers are freed
 * @param approval an approval request with no answer for this long is denied
 * @param stop in the throw-away home, a turn that still runs this long after Stop is abandoned
 * @param sessions how many sessions may have buffers at once
 * @param readers how many streams may be open at once
 */
record Limits(
        Duration socket,
        Duration heartbeat,
        Duration stream,
        Duration unwatched,
        Duration approval,
        Duration stop,
        int sessions,
        int readers) {

    static final Limits DEFAULTS = new Limits(
            Duration.ofSeconds(10),
            Duration.ofSeconds(2),
            Duration.ofMinutes(5),
            Duration.ofMinutes(2),
            Duration.ofMinutes(10),
            Duration.ofSeconds(5),
            256,
            600);

    static final int REQUEST_BYTES = 256 << 10;
    static final int CHAT_BUFFER_BYTES = 64 << 10;
    static final int INSPECTOR_BUFFER_BYTES = 320 << 10;
}
