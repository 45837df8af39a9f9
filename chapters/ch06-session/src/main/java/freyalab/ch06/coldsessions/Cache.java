package freyalab.ch06.coldsessions;

import freyalab.session.LoadedSessions;

/**
 * This lab's part. Every version's constructor takes the {@code Shelf} to load from, and a capacity: how many sessions
 * to keep, unless more than that are in use.
 */
public interface Cache extends LoadedSessions {}
