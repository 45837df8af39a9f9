/** {@code lab audit}: runs the kit's scenarios against a command, and reports them. */
@NullMarked
package freyalab.cli.audit;

import org.jspecify.annotations.NullMarked;
