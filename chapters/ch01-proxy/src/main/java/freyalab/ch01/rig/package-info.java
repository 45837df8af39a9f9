/** What this chapter's experiments stand on: scripted vendors behind the real client. */
@NullMarked
package freyalab.ch01.rig;

import org.jspecify.annotations.NullMarked;
