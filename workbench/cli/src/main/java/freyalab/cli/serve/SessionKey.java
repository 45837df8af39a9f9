package freyalab.cli.serve;

/** Identifies a session. The same id may be in use in both homes. */
record SessionKey(HomeKind homeKind, String session) {}
