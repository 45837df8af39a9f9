/** Sends one request to one model. Each vendor's format is in a package below this one. */
@NullMarked
package freyalab.provider;

import org.jspecify.annotations.NullMarked;
