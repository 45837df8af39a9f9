/** Google's Gemini protocol. */
@NullMarked
package freyalab.provider.gemini;

import org.jspecify.annotations.NullMarked;
