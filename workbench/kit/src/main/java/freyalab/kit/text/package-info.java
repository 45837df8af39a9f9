/** Text for a terminal: quoting, hex, tables and colour. */
@NullMarked
package freyalab.kit.text;

import org.jspecify.annotations.NullMarked;
