/** The lab in which a closing tag arrives in two pieces. */
@NullMarked
package freyalab.ch08.thoughtfilter;

import org.jspecify.annotations.NullMarked;
