/** The live inspector: a web page that shows a chat, and beside it all that the chat hides. */
@NullMarked
package freyalab.cli.serve;

import org.jspecify.annotations.NullMarked;
