/** The clients: one request to one model, and the only place that knows a vendor's format. */
@NullMarked
package freyalab.provider;

import org.jspecify.annotations.NullMarked;
