/** A strict stand-in for a model vendor, which speaks the OpenAI chat protocol in memory or on loopback. */
@NullMarked
package freyalab.kit.scripted;

import org.jspecify.annotations.NullMarked;
