package freyalab.cli.chaos;

import freyalab.cli.chaos.Journal.Kind;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.SystemMessage;
import freyalab.support.Cancellation;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stands at the vendors' end of the wire, where requests are read and counted by the vendors' own code. */
final class RequestObserver {
    /** Far more than steps, retries, models and summaries together can need. */
    private static final int MAX_REQUESTS = 200;

    /** A vendor's word that it is out, and the call that was given it. */
    private record BadNews(Scene scene, Cancellation call) {
        /** A cancelled call may not have read it, and a turn may have chosen its model before a pass beside it did. */
        boolean isKnownIn(Scene now) {
            return !call.isCancelled() && (now.owns(call) || !now.equals(scene));
        }
    }

    private final Journal journal;
    private final Set<Vendor> keepingASecret = EnumSet.noneOf(Vendor.class);
    private final Map<Vendor, BadNews> out = new EnumMap<>(Vendor.class);

    RequestObserver(Journal journal) {
        this.journal = journal;
    }

    /** The agent cannot know this until the vendor has refused a turn's request and named its window. */
    void windowShrank(Vendor vendor) {
        keepingASecret.add(vendor);
    }

    void sent(Vendor vendor, Scene scene, Cancellation cancellation) {
        BadNews news = out.get(vendor);
        if (news != null && news.isKnownIn(scene) && scene.owns(cancellation)) {
            journal.broken(
                    Invariant.OUT_STAYS_OUT,
                    "the " + vendor + " model was asked again after it had said that its key or credit is gone");
        }
        if (scene.requests() > MAX_REQUESTS) {
            journal.broken(Invariant.TURNS_END, "one step sent more than " + MAX_REQUESTS + " requests");
            throw new AssertionError("the run is over");
        }
    }

    void toldItIsOut(Vendor vendor, Scene scene, Cancellation cancellation) {
        out.put(vendor, new BadNews(scene, cancellation));
    }

    void refused(Vendor vendor, String reason, boolean heardByATurn) {
        if (reason.contains("maximum context length") && keepingASecret.contains(vendor)) {
            journal.note(Kind.OVERFLOW, reason);
            if (heardByATurn) {
                keepingASecret.remove(vendor);
            }
            return;
        }
        journal.broken(Invariant.VALID_REQUESTS, "the " + vendor + " model refused a request: " + reason);
    }

    /** The proxy mends a history that was cut badly, so that a vendor takes it. The model has still lost the thread. */
    static void checkStory(Request request, int turn, Journal journal) {
        List<String> told = request.messages().stream()
                .dropWhile(SystemMessage.class::isInstance)
                .map(Message::content)
                .toList();
        if (told.stream().noneMatch(text -> text.contains(Question.label(turn)))) {
            journal.broken(Invariant.WHOLE_TURNS, "the model was not sent the question that it is to answer");
        } else if (!told.get(0).startsWith(Question.OPENING)) {
            journal.broken(
                    Invariant.WHOLE_TURNS,
                    "the history was cut in the middle of a turn, and now begins " + Journal.quote(told.get(0)));
        }
    }
}
