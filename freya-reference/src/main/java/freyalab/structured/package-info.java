/** Structured output: a schema or a record goes in, and a checked value comes out. */
@NullMarked
package freyalab.structured;

import org.jspecify.annotations.NullMarked;
