package freyalab.ch02.textreact;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.textprotocol.ReactParser;
import freyalab.textprotocol.TextReact;

public final class TextReactLab {
    public static final Lab<ReactParser> LAB = Lab.define("ch02/text-react", 3, ReactParser.class)
            .title("The model invents its own observation")
            .takes(30, "regular expressions")
            .task("""
                    A reply is made of lines that start with Thought:, Action: name(arguments) or Final Answer:.
                    Stop the model before it writes an Observation: itself, and ignore all that follows an Action.
                    The first Action or Final Answer decides. A reply with no label at all is an answer.
                    A label may be bold, or end in a full-width colon. Arguments are a JSON object, or name=value pairs.
                    Return Malformed for an Action with no complete (...), a Thought that leads to nothing, and an
                    Observation that comes before any Action.
                    Stretch: in name=value form, a string may hold anything, in single or double quotes.
                    """)
            .naive(NaiveReactParser.class)
            .fails("stop-sequence", "went on to write")
            .fails("invented-observation", "the answer")
            .fails("first-decides", "the answer")
            .fails("parenthesis", "smile :")
            .fails("format-error", "should be Malformed")
            .fails("dressed-labels", "the answer")
            .fails("named-strings", "expected the action")
            .nearMiss(
                    NearMisses.TrustsTheStop.class,
                    "It relies on the stop sequence alone. A server that ignores it brings the invention back.",
                    "invented-observation",
                    "format-error")
            .nearMiss(
                    NearMisses.LastAction.class,
                    "It takes the last action, which the model chose on the strength of a result that it made up.",
                    "first-decides")
            .nearMiss(
                    NearMisses.FirstParenthesis.class,
                    "It ends the arguments at the first ')', even inside a string.",
                    "parenthesis",
                    "named-strings")
            .nearMiss(
                    NearMisses.ExactLabels.class,
                    "It knows one spelling of each label, so Markdown bold or a full-width colon hides an action.",
                    "dressed-labels")
            .fills((parts, version) -> parts.wire(ReactParser.SLOT, w -> version.create()))
            .caughtBy(Invariant.TRUE_RESULTS)
            .reference(TextReact.class);

    private TextReactLab() {}
}
