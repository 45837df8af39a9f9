package freyalab.ch06.tornwrite;

import freyalab.session.RecordLog;

/**
 * This lab's part. Every version's constructor takes the {@code Storage}, the session's id, and a
 * {@code Consumer<String>} to tell of repairs.
 */
public interface Log extends RecordLog {}
