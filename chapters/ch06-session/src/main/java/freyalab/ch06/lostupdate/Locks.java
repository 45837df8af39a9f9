package freyalab.ch06.lostupdate;

import freyalab.session.WriteLocks;

/**
 * Decides who may change a session, and when. {@link WriteLocks} describes the methods.
 *
 * <p>Every version's constructor takes the {@link freyalab.session.Storage}.
 */
public interface Locks extends WriteLocks {}
