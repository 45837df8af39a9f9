package freyalab.cli.serve;

/** Names one conversation. */
record SessionKey(HomeKind homeKind, String session) {}
