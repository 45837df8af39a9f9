/** What every other package needs: cancellation, waiting, JSON and the base error. */
@NullMarked
package freyalab.support;

import org.jspecify.annotations.NullMarked;
