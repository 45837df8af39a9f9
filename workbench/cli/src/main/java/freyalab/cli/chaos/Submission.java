package freyalab.cli.chaos;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.agent.PartVersions;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.LearnerCompiler;
import freyalab.kit.work.RejectedException;
import freyalab.kit.work.Work;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The learner's files, for every lab whose part the agent runs.
 *
 * @param rejected why each of the others that they have started cannot run
 */
record Submission(List<PartUnderTest> parts, Map<Lab<?>, String> rejected) {
    static final Submission NONE = new Submission(List.of(), Map.of());

    /** @param except labs whose files are not wanted */
    static Submission of(Work work, List<Lab<?>> except, Heartbeat heartbeat) {
        var compiler = new LearnerCompiler();
        var parts = new ArrayList<PartUnderTest>();
        var rejected = new LinkedHashMap<Lab<?>, String>();
        for (Lab<?> lab : PartVersions.started(work)) {
            if (!except.contains(lab)) {
                heartbeat.doing(tr("compiling your %s", lab.name()));
                try {
                    parts.add(load(lab, work, compiler));
                } catch (RejectedException e) {
                    rejected.put(lab, String.valueOf(e.getMessage()));
                }
            }
        }
        heartbeat.pause();
        return new Submission(parts, rejected);
    }

    private static <S> PartUnderTest load(Lab<S> lab, Work work, LearnerCompiler compiler) {
        return new PartUnderTest(lab, compiler.load(lab, work.file(lab)));
    }
}
