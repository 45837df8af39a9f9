/** Learns a server's real context window, and notices when the server cuts a request without saying so. */
@NullMarked
package freyalab.window;

import org.jspecify.annotations.NullMarked;
