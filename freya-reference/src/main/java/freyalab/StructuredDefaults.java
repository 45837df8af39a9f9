package freyalab;

import freyalab.agent.Agent;
import freyalab.structured.AnswerReader;
import freyalab.structured.CheckedAnswerReader;
import freyalab.structured.StructuredAgent;

/** The parts that turn an answer into a checked value. */
final class StructuredDefaults {
    private StructuredDefaults() {}

    static Parts addTo(Parts parts) {
        return parts.with(AnswerReader.SLOT, new CheckedAnswerReader())
                .wire(StructuredAgent.SLOT, StructuredDefaults::agent);
    }

    private static StructuredAgent agent(Wiring w) {
        return new StructuredAgent(w.get(Agent.SLOT), w.get(AnswerReader.SLOT), w.prompt("json-answer"));
    }
}
