/** Scripted models and a recorded chat, for this chapter's contracts and experiments. */
@NullMarked
package freyalab.ch02.sample;

import org.jspecify.annotations.NullMarked;
