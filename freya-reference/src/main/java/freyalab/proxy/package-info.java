/** The one door to the models: retries, fallbacks, health and cost. */
@NullMarked
package freyalab.proxy;

import org.jspecify.annotations.NullMarked;
