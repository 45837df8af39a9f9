/** The lab in which a code fence breaks the parser. */
@NullMarked
package freyalab.ch04.structuredoutput;

import org.jspecify.annotations.NullMarked;
