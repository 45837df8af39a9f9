package freyalab.kit.judge;

import freyalab.kit.recording.Selection;
import freyalab.kit.work.LearnerClasses;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a child JVM is asked to do.
 *
 * @param classes null to test the lab's reference
 * @param rules their ids, in the learner's order
 * @param key signs each {@link Report}
 * @param recorded the calls to record while the last of the rules runs; null in a normal check
 */
record Assignment(
        String lab,
        @Nullable LearnerClasses classes,
        long seed,
        List<String> rules,
        String key,
        @Nullable Selection recorded)
        implements Serializable {}
