package freyalab.ch07.compactionrace;

import static org.assertj.core.api.Assertions.fail;

import freyalab.compaction.Compaction;
import freyalab.kit.race.Racer;
import freyalab.message.Message;
import freyalab.message.UserMessage;
import freyalab.provider.ModelException;
import freyalab.session.History;
import freyalab.session.Session;
import freyalab.session.SessionStore;
import freyalab.support.CancelledException;
import java.lang.Thread.State;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Drives overlapping passes on one runner, one event at a time, and checks the task's promises after each event. */
final class Scenario implements AutoCloseable {
    /** Enough that a history is never empty, though each pass may take two messages. */
    private static final int FIRST_MESSAGES = 16;

    private final Runner runner;
    private final SessionStore store = SessionStore.inMemory();
    private final Map<String, Session> sessions = new LinkedHashMap<>();
    private final List<Call> calls = new ArrayList<>();
    private final List<String> events = new ArrayList<>();

    Scenario(Runner runner) {
        this.runner = runner;
    }

    static Scenario ofAnotherAgent(Runner other) {
        var scenario = new Scenario(other);
        scenario.events.add("another runner has a pass on a session with the same id, in another store");
        return scenario;
    }

    /** A cancelled call may give up or go on. It must not let another pass in, either way. */
    void start(String id, boolean cancelled) {
        start(id, cancelled, Call.NO_PAUSE);
        checkSession(id);
    }

    /** Stops a pass at one of its uses of the session, starts a second one there, and lets both finish. */
    boolean startSecondAt(String id, int pauseAt) {
        Call first = start(id, false, pauseAt);
        require(await(() -> first.paused || first.hasBegun() || first.ended, List.of(first)), "it never began");
        if (!first.paused) {
            first.end(Ending.SUMMARISES);
            require(await(() -> first.paused || first.ended, List.of(first)), "it never returned");
        }
        boolean paused = first.paused;
        if (paused) {
            events.add(first.name + " is slow at use " + (pauseAt + 1) + " of the session");
            start(id, false, Call.NO_PAUSE);
            first.goOn();
        }
        finishAll();
        return paused;
    }

    void cancelWaiting(String id) {
        for (Call call : unfinished(id)) {
            if (!call.hasBegun()) {
                events.add(call.name + " is cancelled while it waits");
                mustNotWait("the cancellation", call.cancellation::cancel);
                await(() -> call.ended, List.of(call));
            }
        }
        checkSession(id);
    }

    void checkLastCallGaveUp() {
        Call last = calls.get(calls.size() - 1);
        require(gaveUp(last), last.name + (last.ended ? " threw no CancelledException" : " went on waiting"));
    }

    void append(String id) {
        events.add("a message arrives in " + id);
        Session session = session(id);
        mustNotWait("the message", () -> appendTo(session));
    }

    /** Ends the pass of this session that waits for the model, if there is one. */
    void finish(String id, Ending ending) {
        checkSession(id);
        Optional<Call> active =
                unfinished(id).stream().filter(Call::waitsForModel).findFirst();
        if (active.isEmpty()) {
            return;
        }
        Call call = active.get();
        Session session = session(id);
        require(
                call.read().version() == session.history().version(),
                call.name + " summarises a history that the pass before it has replaced");
        events.add(call.name + " " + ending.description());
        if (ending == Ending.OUTDATED) {
            History now = session.history();
            mustNotWait(
                    "the other code",
                    () -> session.compact(now, Ending.REWRITES.resultFor(now).replacing(now)));
        }
        History before = session.history();
        call.end(ending);
        require(await(() -> call.ended, List.of(call)), call.name + " never returned");
        checkResult(call, ending, before, session.history());
        checkNextReadsAfresh(id);
    }

    void finishAll() {
        for (String id : sessions.keySet()) {
            do {
                finish(id, Ending.SUMMARISES);
            } while (!unfinished(id).isEmpty());
            checkSession(id);
        }
    }

    /** Lets every thread go. It waits for none, because a wrong version may never return. */
    @Override
    public void close() {
        for (Call call : calls) {
            call.resume();
            call.end(Ending.UNCHANGED);
        }
    }

    private Call start(String id, boolean cancelled, int pauseAt) {
        session(id);
        var call = new Call("pass " + (calls.size() + 1), id);
        events.add(call.name + " starts on " + id + (cancelled ? ", already cancelled" : ""));
        if (cancelled) {
            call.cancellation.cancel();
        }
        calls.add(call);
        call.start(runner, store, pauseAt);
        return call;
    }

    /** If any call is under way on this session, exactly one has begun its pass. */
    private void checkSession(String id) {
        BooleanSupplier settled = () -> unfinished(id).stream().anyMatch(Call::waitsForModel)
                || unfinished(id).isEmpty();
        require(await(settled, unfinished(id)), "a pass still waits, though no other is running on " + id);
        require(
                unfinished(id).stream().filter(Call::waitsForModel).count() <= 1,
                "two passes run on " + id + " at the same time");
        for (Call call : calls) {
            String end = call.thrown == null ? "returned" : "threw " + call.thrown;
            require(!call.ended || call.hasBegun() || gaveUp(call), call.name + " " + end + ", and never ran");
        }
    }

    private void checkNextReadsAfresh(String id) {
        checkSession(id);
        for (Call next : unfinished(id)) {
            require(
                    !next.waitsForModel() || next.read().equals(session(id).history()),
                    next.name + " was given the history from before its wait");
        }
    }

    private void checkResult(Call call, Ending ending, History before, History after) {
        String end = call.thrown == null ? "returned " + call.returned : "threw " + call.thrown;
        String due = describe(before.snapshot().summary(), before.messages());
        if (ending.fails()) {
            boolean passedOn = ending == Ending.THROWS ? call.thrown instanceof ModelException : call.thrown != null;
            require(passedOn || gaveUp(call), "the caller should get that failure, but run " + end);
        } else if (!gaveUp(call)) {
            // An outdated pass may be given up, or run again on the new history.
            History read = call.read();
            boolean changes = ending != Ending.UNCHANGED && read.version() == before.version();
            if (changes) {
                Compaction result = ending.resultFor(read);
                var messages = new ArrayList<>(result.kept());
                messages.addAll(before.messages()
                        .subList(read.messages().size(), before.messages().size()));
                due = describe(result.summary(), messages);
            }
            require(call.thrown == null && call.returned == changes, "run should return " + changes + ", but " + end);
        }
        String found = describe(after.snapshot().summary(), after.messages());
        require(found.equals(due), "the history is " + found + ", but should be " + due);
    }

    private static boolean gaveUp(Call call) {
        return call.cancellation.isCancelled() && call.thrown instanceof CancelledException;
    }

    private void mustNotWait(String what, Runnable action) {
        Actor actor = Actor.running(action);
        boolean ended = reach(() -> !actor.thread().isAlive(), List.of(actor), Set.of(State.BLOCKED, State.WAITING));
        require(ended, what + " had to wait for the model");
        Racer.finishAll(actor.racer());
    }

    private boolean await(BooleanSupplier condition, List<Call> concerned) {
        // A call that is WAITING for a lock may yet be freed by an interrupt.
        return reach(condition, concerned.stream().map(Call::actor).toList(), Set.of(State.BLOCKED));
    }

    /** Racers give a blocked thread some time to go on. One behind a lock that a paused pass holds needs none. */
    private boolean reach(BooleanSupplier condition, List<Actor> actors, Set<State> stuck) {
        List<Thread> paused =
                calls.stream().filter(Call::waitsForModel).map(Call::passThread).toList();
        if (!condition.getAsBoolean()) {
            Racer.reach(
                    () -> condition.getAsBoolean() || actors.stream().allMatch(actor -> actor.isBehind(paused, stuck)),
                    actors.stream().map(Actor::racer).toList());
        }
        return condition.getAsBoolean();
    }

    private List<Call> unfinished(String id) {
        return calls.stream()
                .filter(call -> call.sessionId.equals(id) && !call.ended)
                .toList();
    }

    private Session session(String id) {
        return sessions.computeIfAbsent(id, unused -> {
            Session session = store.open(id);
            for (int i = 0; i < FIRST_MESSAGES; i++) {
                appendTo(session);
            }
            return session;
        });
    }

    private static void appendTo(Session session) {
        session.append(new UserMessage("m" + (session.transcript().size() + 1)));
    }

    private static String describe(String summary, List<Message> messages) {
        return "\"" + summary + "\" and "
                + messages.stream().map(Message::content).toList();
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            fail("%s: %s", String.join("; ", events), problem);
        }
    }
}
