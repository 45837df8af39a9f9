/** Keeps a big result out of the window, and saves it where the model can read it in parts. */
@NullMarked
package freyalab.bigresult;

import org.jspecify.annotations.NullMarked;
