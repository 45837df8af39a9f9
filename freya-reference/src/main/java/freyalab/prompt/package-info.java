/** What a model is told: the sections of the prompt, and their order. */
@NullMarked
package freyalab.prompt;

import org.jspecify.annotations.NullMarked;
