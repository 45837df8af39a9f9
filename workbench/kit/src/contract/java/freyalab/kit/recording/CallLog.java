package freyalab.kit.recording;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.contract.Cases;
import freyalab.kit.contract.Search;
import freyalab.kit.recording.Event.Field;
import freyalab.kit.recording.Selection.Place;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the selected calls of one run of a rule, in bounded memory. No code of a version runs under its lock, so a
 * version that hangs cannot keep the recording from being read.
 */
final class CallLog implements Cases.Observer {
    private static final int MAX_STEPS = 40;
    /** How far from its place in another version's run a step is looked for. */
    private static final int MAX_SHIFT = 200;

    private final @Nullable Place wanted;
    /** JUnit makes the contract, and so some instances, on this thread. The rule itself gets another. */
    private final Thread launcher = Thread.currentThread();

    private final Deque<Step> steps = new ArrayDeque<>();
    /** Up to two of the threads that began a step in this phase, kept or not. */
    private final Set<Thread> callers = new HashSet<>();

    private int phase;
    private Search.@Nullable Input searchInput;
    private int nextStep;
    /** The step with which the contract last began a case; -1 if it has not. */
    private int caseStart = -1;
    /** Null while the steps are not wanted. */
    private @Nullable Step current;
    /** Set once a search has failed, or the wanted phase is over. */
    private @Nullable Recording result;

    CallLog(Selection selection) {
        wanted = selection instanceof Place place ? place : null;
    }

    /** Starts a step with this call. False if it is not kept. */
    synchronized boolean addStep(Instance instance, Call call) {
        int number = nextStep++;
        current = isWanted(number) ? new Step(number, caseStart < 0 ? number : caseStart, instance, call) : null;
        instance.steps().incrementAndGet();
        if (!call.thread.equals(launcher) && callers.size() < 2) {
            callers.add(call.thread);
        }
        if (current == null) {
            return false;
        }
        steps.add(current);
        if (wanted == null && steps.size() > MAX_STEPS) {
            steps.remove();
        }
        return true;
    }

    /** False if it is not kept. */
    synchronized boolean add(Call call) {
        return current != null && current.add(call);
    }

    synchronized void setArguments(Call call, List<Field> arguments) {
        call.arguments = arguments;
        count(arguments);
    }

    /** The outcome joins its call, unless the rule or another thread has gone on meanwhile. */
    synchronized void end(Call call, List<Field> outcome) {
        List<Call> calls = current == null ? List.of() : current.calls;
        int index = calls.indexOf(call);
        if (index >= 0 && calls.stream().skip(index).allMatch(later -> later.thread.equals(call.thread))) {
            call.outcome = outcome;
            count(outcome);
        } else {
            addLateResult(call.title, outcome);
        }
    }

    synchronized void addLateResult(String title, List<Field> outcome) {
        var late = new Call(Event.Kind.LATE_RESULT, tr("%s has ended", title), null);
        late.outcome = outcome;
        if (add(late)) {
            count(outcome);
        }
    }

    @Override
    public synchronized void beginCase() {
        caseStart = nextStep;
    }

    @Override
    public synchronized Search beginSearch() {
        if (phase % 2 == 1) {
            return Cases.Observer.NONE.beginSearch(); // A search inside a search is a part of the outer one's case.
        }
        nextPhase();
        Search.Input only = wanted != null && wanted.phase() == phase ? wanted.searchInput() : null;
        return new Search() {
            @Override
            public Optional<Input> onlyInput() {
                return Optional.ofNullable(only);
            }

            @Override
            public void trying(Input input) {
                restart(input);
            }

            @Override
            public void foundSmallest() {
                keepCase();
            }

            @Override
            public void end() {
                nextPhase();
            }
        };
    }

    synchronized Recording recording() {
        // A search that has not ended hangs or threw on its current input, even if a larger one has failed before.
        return result != null && phase % 2 == 0 ? result : snapshot();
    }

    private Recording snapshot() {
        var all = new Steps(List.copyOf(steps));
        Steps shown = wanted != null ? all.matching(wanted) : (searchInput == null ? all.lastCase() : all).shortened();
        return shown.toRecording(phase, searchInput, launcher, callers.size() > 1);
    }

    private synchronized void keepCase() {
        result = snapshot();
    }

    private synchronized void nextPhase() {
        if (wanted != null && wanted.phase() == phase) {
            keepCase();
        }
        phase++;
        restart(null);
    }

    private synchronized void restart(Search.@Nullable Input input) {
        searchInput = input;
        steps.clear();
        callers.clear();
        nextStep = 0;
        caseStart = -1;
        current = null;
    }

    private boolean isWanted(int step) {
        return wanted == null
                || (phase == wanted.phase()
                        && step >= wanted.firstStep() - MAX_SHIFT
                        && step < wanted.firstStep() + wanted.inputs().size() + MAX_SHIFT);
    }

    private void count(List<Field> fields) {
        if (current != null) {
            current.count(fields);
        }
    }
}
