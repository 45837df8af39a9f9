/** Tokens and a tiny language model, for the chapters that show how text is generated. */
@NullMarked
package freyalab.kit.token;

import org.jspecify.annotations.NullMarked;
