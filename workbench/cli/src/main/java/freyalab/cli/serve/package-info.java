/** The live inspector: a web page with a chat on one pipe, and all that the chat hides on another. */
@NullMarked
package freyalab.cli.serve;

import org.jspecify.annotations.NullMarked;
