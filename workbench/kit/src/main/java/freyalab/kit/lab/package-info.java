/** What a lab is made of, and how the labs are found. */
@NullMarked
package freyalab.kit.lab;

import org.jspecify.annotations.NullMarked;
