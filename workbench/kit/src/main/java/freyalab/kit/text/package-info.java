/** Text for a terminal: quoting, hex and tables. Also reads text files. */
@NullMarked
package freyalab.kit.text;

import org.jspecify.annotations.NullMarked;
