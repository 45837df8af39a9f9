package freyalab.cli.chaos;

import freyalab.cli.chaos.RunLog.Kind;
import freyalab.kit.lab.Invariant;
import freyalab.kit.scripted.AgentWords;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.support.Cancellation;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks the requests at the provider, which reads and counts them with its own code. */
final class RequestObserver {
    /** Far more than steps, retries, models and summaries together can need. */
    private static final int MAX_REQUESTS = 200;

    /** The step and the call in which a vendor said that the key or the credit is gone. */
    private record OutNotice(StepState state, Cancellation call) {
        /**
         * A cancelled call may not have read it, and a turn may have chosen its model before a background pass read it.
         */
        boolean isKnownIn(StepState now) {
            return !call.isCancelled() && (now.owns(call) || !now.equals(state));
        }
    }

    private final RunLog log;
    private final Set<Vendor> unknownWindows = EnumSet.noneOf(Vendor.class);
    private final Map<Vendor, OutNotice> out = new EnumMap<>(Vendor.class);

    RequestObserver(RunLog log) {
        this.log = log;
    }

    /** The agent cannot know this until the vendor has refused a turn's request and named its window. */
    void windowShrank(Vendor vendor) {
        unknownWindows.add(vendor);
    }

    void sent(Vendor vendor, StepState state, Cancellation cancellation) {
        OutNotice notice = out.get(vendor);
        if (notice != null && notice.isKnownIn(state) && state.owns(cancellation)) {
            log.broken(
                    Invariant.UNUSABLE_MODEL_SKIPPED,
                    "the " + vendor + " model was asked again after it had said that its key or credit is gone");
        }
        if (state.requests() > MAX_REQUESTS) {
            log.broken(Invariant.TURNS_END, "one step sent more than " + MAX_REQUESTS + " requests");
            throw new AssertionError("the run is over");
        }
    }

    void toldItIsOut(Vendor vendor, StepState state, Cancellation cancellation) {
        out.put(vendor, new OutNotice(state, cancellation));
    }

    void refused(Vendor vendor, String reason, boolean heardByATurn) {
        if (reason.contains("maximum context length") && unknownWindows.contains(vendor)) {
            log.note(Kind.OVERFLOW, reason);
            if (heardByATurn) {
                unknownWindows.remove(vendor);
            }
            return;
        }
        log.broken(Invariant.VALID_REQUESTS, "the " + vendor + " model refused a request: " + reason);
    }

    /** The proxy repairs a badly cut history, so a vendor accepts it. Only this check notices what is missing. */
    static void checkHistory(Request request, int turn, RunLog log) {
        List<String> told = request.messages().stream()
                .dropWhile(SystemMessage.class::isInstance)
                .map(Message::content)
                .toList();
        if (told.stream().noneMatch(text -> text.contains(Question.label(turn)))) {
            log.broken(Invariant.WHOLE_TURNS, "the model was not sent the question that it is to answer");
        } else if (!AgentWords.withoutClock(told.get(0)).startsWith(Question.OPENING)) {
            log.broken(
                    Invariant.WHOLE_TURNS,
                    "the history was cut in the middle of a turn, and now begins " + RunLog.quote(told.get(0)));
        }
    }
}
