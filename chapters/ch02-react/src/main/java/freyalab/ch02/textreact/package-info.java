/** The lab in which a model invents its own observation. */
@NullMarked
package freyalab.ch02.textreact;

import org.jspecify.annotations.NullMarked;
