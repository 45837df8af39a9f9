/** Keeps a conversation of any length inside a model's window. */
@NullMarked
package freyalab.compaction;

import org.jspecify.annotations.NullMarked;
