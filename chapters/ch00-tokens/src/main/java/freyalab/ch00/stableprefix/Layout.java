package freyalab.ch00.stableprefix;

import freyalab.agent.PromptParts;
import freyalab.message.Request;

/** Puts the parts of a prompt in order. */
public interface Layout {
    Request layOut(PromptParts parts);
}
