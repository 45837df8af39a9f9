/** Stores each request and each turn's time in the session, and shows a session as a page. */
@NullMarked
package freyalab.cli.trace;

import org.jspecify.annotations.NullMarked;
