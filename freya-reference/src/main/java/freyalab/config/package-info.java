/** Models and settings, and the files that they are read from. */
@NullMarked
package freyalab.config;

import org.jspecify.annotations.NullMarked;
