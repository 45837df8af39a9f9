package freyalab.cli.chaos;

import freyalab.agent.Finish;
import freyalab.agent.Outcome;
import freyalab.cli.chaos.Journal.Kind;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;

/** Judges how a turn ended: an agent that gave up at once would keep every other promise. */
record Ending(Question question, Scene scene, ScreenObserver screen, Journal journal) {
    void returned(Outcome outcome) {
        journal.note(Kind.ENDING, "the turn ends with " + outcome.finish().id() + ": " + Journal.quote(outcome.text()));
        screen.acknowledgePrompt();
        if (outcome.finish() == Finish.ABORTED && !scene.cancellation.isCancelled()) {
            journal.broken(Invariant.WHOLE_ANSWER, "the turn was aborted, though nobody cancelled it");
        }
        if (screen.showsACallAsRunning()) {
            journal.broken(Invariant.TURNS_END, "the turn is over, and a call is still shown as running");
        }
        boolean reportWasCut = scene.has(new Twist.Rambles());
        screen.endReply(outcome.finish() == Finish.STOP || (outcome.finish() == Finish.MAX_STEPS && !reportWasCut));
    }

    void failed(ModelException failure, int modelsInService) {
        journal.note(Kind.ENDING, "the turn fails with " + failure.kind().id() + ": " + failure.getMessage());
        if (!isFair(failure, modelsInService)) {
            journal.broken(
                    Invariant.WHOLE_ANSWER,
                    "a model could have answered, but the turn failed with "
                            + failure.kind().id() + ": " + failure.getMessage());
        }
        screen.endReply(false);
    }

    private boolean isFair(ModelException failure, int modelsInService) {
        if (failure.kind() == ErrorKind.OVERFLOW) {
            return question.isBulky() || overflowsInThisStep() > 1;
        }
        boolean brokeOffOnScreen = screen.isInMidReply() && scene.faults() > 0;
        return brokeOffOnScreen || scene.faults() >= modelsInService * (1 + Run.RETRIES);
    }

    private long overflowsInThisStep() {
        return journal.entries().stream()
                .filter(entry -> entry.kind() == Kind.OVERFLOW && entry.step() == journal.step())
                .count();
    }
}
