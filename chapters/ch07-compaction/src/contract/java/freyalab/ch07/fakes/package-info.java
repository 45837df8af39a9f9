/** What the chapter's contracts share. */
@NullMarked
package freyalab.ch07.fakes;

import org.jspecify.annotations.NullMarked;
