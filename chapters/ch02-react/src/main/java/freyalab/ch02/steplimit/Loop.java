package freyalab.ch02.steplimit;

import freyalab.agent.Conversation;
import freyalab.agent.Finish;

/** Drives one turn. Implementations take the most rounds of tool calls that may run, and the prompt for a report. */
public interface Loop {
    Finish run(Conversation conversation);
}
