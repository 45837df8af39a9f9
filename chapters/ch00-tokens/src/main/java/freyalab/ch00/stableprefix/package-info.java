/** The lab in which a clock at the top of the prompt defeats the provider's cache. */
@NullMarked
package freyalab.ch00.stableprefix;

import org.jspecify.annotations.NullMarked;
