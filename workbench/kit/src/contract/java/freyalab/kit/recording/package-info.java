/** Records what a rule does with a version, so that a learner's run can be shown beside the reference's. */
@NullMarked
package freyalab.kit.recording;

import org.jspecify.annotations.NullMarked;
