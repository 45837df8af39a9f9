package freyalab.proxy;

import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.Usage;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.session.Session;
import freyalab.support.Cancellation;

/** Makes the calls that the agent needs for itself, such as for a summary. Nobody sees them, but the session pays. */
public record SessionCalls(Models models, Session session, Cancellation cancellation) {
    /** @throws ModelException if no model answered */
    public Reply ask(Request request) {
        var caller = new Models.Caller(
                session.id(), session.state().model(), cancellation, billed -> charge(billed.usage(), billed.cost()));
        Models.Answer answer = models.call(request, ReplyListener.NONE, caller);
        Usage usage = answer.reply().usage();
        if (usage != null) {
            charge(usage, answer.cost());
        }
        return answer.reply();
    }

    private void charge(Usage usage, double cost) {
        session.update(state -> state.spending(usage, cost));
    }
}
