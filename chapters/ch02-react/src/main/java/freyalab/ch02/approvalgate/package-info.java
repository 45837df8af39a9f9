/** The lab in which the text of a mail makes the agent send mail. */
@NullMarked
package freyalab.ch02.approvalgate;

import org.jspecify.annotations.NullMarked;
