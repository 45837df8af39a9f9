/** What every other package needs: slots, cancellation, waiting, JSON, key redaction and the base error. */
@NullMarked
package freyalab.support;

import org.jspecify.annotations.NullMarked;
