package freyalab.session;

/**
 * What a list of sessions shows about one.
 *
 * @param messages how many it has, compacted ones included
 * @param opening the text of its first message; empty if it has none
 */
public record SessionSummary(int messages, boolean archived, String opening) {}
