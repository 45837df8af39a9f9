package freyalab.textprotocol;

import freyalab.agent.ReactStep;
import freyalab.support.Slot;
import java.util.List;

/** The agent's side of the text ReAct protocol. Safe for any thread. */
public interface ReactParser {
    Slot<ReactParser> SLOT = new Slot<>("reactParser");

    /** Sent with each request: the server should stop writing just before any of these. Some servers don't. */
    List<String> stopSequences();

    /** Never throws. A reply with no label at all is an answer. */
    ReactStep parse(String reply);
}
