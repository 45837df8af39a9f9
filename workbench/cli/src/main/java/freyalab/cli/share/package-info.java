/** The page that shows runs to someone else: one HTML file, with no key in it, that needs no network. */
@NullMarked
package freyalab.cli.share;

import org.jspecify.annotations.NullMarked;
