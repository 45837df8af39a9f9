/** The lab in which a rule of thumb miscounts tokens. */
@NullMarked
package freyalab.ch00.tokencount;

import org.jspecify.annotations.NullMarked;
