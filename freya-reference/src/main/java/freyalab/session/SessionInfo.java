package freyalab.session;

import java.time.Instant;

/** What is known about a session without reading it. */
public record SessionInfo(String id, long bytes, Instant modified) {}
