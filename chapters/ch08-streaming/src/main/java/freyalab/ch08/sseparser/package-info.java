/** The lab in which chunks and events turn out to be different things. */
@NullMarked
package freyalab.ch08.sseparser;

import org.jspecify.annotations.NullMarked;
