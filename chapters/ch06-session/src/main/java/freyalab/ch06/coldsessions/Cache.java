package freyalab.ch06.coldsessions;

import freyalab.session.LoadedSessions;

/**
 * Keeps sessions in memory, and is safe for any thread. {@link LoadedSessions} describes the methods.
 *
 * <p>Every version's constructor takes the {@link freyalab.session.Shelf} to load from, and a capacity: how many
 * sessions to keep, unless more than that are in use.
 */
public interface Cache extends LoadedSessions {}
