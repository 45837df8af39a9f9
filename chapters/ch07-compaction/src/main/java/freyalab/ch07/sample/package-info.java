/** The scripted conversation that the chapter's experiments replay. */
@NullMarked
package freyalab.ch07.sample;

import org.jspecify.annotations.NullMarked;
