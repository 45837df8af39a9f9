package freyalab.tool;

import freyalab.session.Session;
import freyalab.support.Cancellation;

/**
 * Whose call it is. It travels with each call as an argument, because a field or a thread can be shared between
 * sessions, and whatever the model writes can be forged.
 *
 * @param cancellation a slow tool should watch it, since its thread is never interrupted
 */
public record ToolContext(Session session, Approver approver, Cancellation cancellation) {}
