/** The lab in which a reverse proxy turns a stream into one late burst. */
@NullMarked
package freyalab.ch08.proxybuffering;

import org.jspecify.annotations.NullMarked;
