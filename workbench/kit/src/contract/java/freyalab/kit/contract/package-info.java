/** What contracts are written with, and the one runner that Maven and the lab command share. */
@NullMarked
package freyalab.kit.contract;

import org.jspecify.annotations.NullMarked;
