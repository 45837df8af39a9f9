/** What every model call goes through: retries, fallbacks, health and cost. */
@NullMarked
package freyalab.proxy;

import org.jspecify.annotations.NullMarked;
