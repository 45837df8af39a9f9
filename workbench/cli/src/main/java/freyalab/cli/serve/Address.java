package freyalab.cli.serve;

/** Names one conversation. */
record Address(Place place, String session) {}
