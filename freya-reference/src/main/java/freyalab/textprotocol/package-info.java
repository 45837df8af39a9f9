/** Tool calls in plain text, for models that have no field for them. */
@NullMarked
package freyalab.textprotocol;

import org.jspecify.annotations.NullMarked;
