package freyalab.ch06.lostupdate;

import freyalab.session.WriteLocks;

/** This lab's part. Every version's constructor takes the {@code Storage}. */
public interface Locks extends WriteLocks {}
