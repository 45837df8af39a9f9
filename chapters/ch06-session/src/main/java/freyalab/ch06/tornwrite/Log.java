package freyalab.ch06.tornwrite;

import freyalab.session.RecordLog;

/**
 * Stores one session's records in a file, one on each line. {@link RecordLog} describes the methods.
 *
 * <p>Every version's constructor takes the {@link freyalab.session.Storage}, the session's id, and a {@code
 * Consumer<String>} that is told of each repair.
 */
public interface Log extends RecordLog {}
