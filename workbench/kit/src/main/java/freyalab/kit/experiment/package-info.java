/** What the experiments share: options, errors, and one report as either text or JSON. */
@NullMarked
package freyalab.kit.experiment;

import org.jspecify.annotations.NullMarked;
