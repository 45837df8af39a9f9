/** The commands that run the reference agent: ask, chat, sessions and provider. */
@NullMarked
package freyalab.cli.agent;

import org.jspecify.annotations.NullMarked;
