/** The {@code ./lab} command: its entry point, and what its subcommands share. */
@NullMarked
package freyalab.cli;

import org.jspecify.annotations.NullMarked;
