/** Text that arrives in pieces: UTF-8, server-sent events and inline thoughts. */
@NullMarked
package freyalab.stream;

import org.jspecify.annotations.NullMarked;
