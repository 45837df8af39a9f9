/** The lab in which a request arrives while the prompts are reloaded. */
@NullMarked
package freyalab.ch03.promptreload;

import org.jspecify.annotations.NullMarked;
