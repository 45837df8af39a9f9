/**
 * Real sockets on loopback for the experiments: a slow scripted model, proxies to put before it, and a reader that
 * times each event.
 */
@NullMarked
package freyalab.ch08.wire;

import org.jspecify.annotations.NullMarked;
