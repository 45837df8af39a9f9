/** The scripted vendors and responses that this chapter's experiments use. */
@NullMarked
package freyalab.ch01.sample;

import org.jspecify.annotations.NullMarked;
