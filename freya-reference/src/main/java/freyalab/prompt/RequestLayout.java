package freyalab.prompt;

import freyalab.agent.PromptParts;
import freyalab.message.Request;
import freyalab.support.Slot;

/** Puts the parts of a prompt in order. The request depends on the parts alone. Safe for any thread. */
@FunctionalInterface
public interface RequestLayout {
    Slot<RequestLayout> SLOT = new Slot<>("requestLayout");

    Request layOut(PromptParts parts);
}
