package freyalab.ch02.textreact;

import freyalab.agent.ReactStep;
import java.util.List;

/** The agent's side of the text ReAct protocol. */
public interface ReactParser {
    /** Sent with each request: the server should stop writing just before any of these. Some servers don't. */
    List<String> stopSequences();

    /** Never throws. A reply with no label at all is an answer. */
    ReactStep parse(String reply);
}
