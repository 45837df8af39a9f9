/** The lab in which a user's text is read as a part of the template. */
@NullMarked
package freyalab.ch03.prompttemplate;

import org.jspecify.annotations.NullMarked;
