package freyalab.cli.grade;

import freyalab.kit.judge.Verdict;
import freyalab.kit.work.Answer;

/** What became of one student's work on one lab. */
sealed interface Outcome {
    record NotHandedIn() implements Outcome {}

    /** A person must look, as when two files could be the answer. This is not a zero. */
    record Unclear(String cause) implements Outcome {}

    /** The tool or the machine failed. This is not a zero either. */
    record ToolFailed(String cause) implements Outcome {}

    record Judged(Answer answer, Verdict verdict) implements Outcome {}
}
