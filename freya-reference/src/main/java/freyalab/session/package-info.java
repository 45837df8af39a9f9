/** Conversations that survive a crash. */
@NullMarked
package freyalab.session;

import org.jspecify.annotations.NullMarked;
