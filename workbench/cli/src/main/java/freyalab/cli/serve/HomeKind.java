package freyalab.cli.serve;

/** Which home a session and its workspace are in. */
enum HomeKind {
    /** The user's own. Only reference parts ever run here. */
    REAL,
    /** Deleted when the server stops. It runs the parts that the switches choose. */
    THROW_AWAY
}
