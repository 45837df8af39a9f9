package freyalab.ch04.structuredoutput;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.structured.AnswerReader;
import freyalab.structured.CheckedAnswerReader;

public final class StructuredOutputLab {
    public static final Lab<AnswerReader> LAB = Lab.define("ch04/structured-output", 5, AnswerReader.class)
            .title("A code fence breaks the JSON parser")
            .symptoms("""
                    I asked for JSON only, and the model wraps it in a Markdown code fence or starts with "Sure, here is".
                    Parsing the model's JSON fails now and then: Unexpected character ('`' (code 96)).
                    The model's JSON parses, but a required field is missing or has the wrong type.
                    """)
            .keywords("JSON mode, response_format, json_schema, constrained decoding, grammar, JsonParseException")
            .takes(30, "JSON and exceptions")
            .task("""
                    Return the JSON value in the reply, if it fits the schema. All sessions share one instance.
                    If a reply's finish() is LENGTH, throw InvalidAnswerException at once, even if the text looks whole.
                    If the whole text is one JSON value, that is the value. Otherwise drop the text before the first { or [,
                    and a ``` at the very end. What is left must be exactly one JSON value, apart from white space.
                    The same key twice in one object is not valid. Numbers keep every digit.
                    With no such value, or if schema.problems(value) is not empty, call model.askAgain(feedback), and read
                    the new reply in the same way. The feedback says what is wrong, and holds each of the schema's problems.
                    Ask again twice at most. Then throw InvalidAnswerException, with the last problems in its message.
                    If askAgain throws, let that exception pass.
                    """)
            .naive(NaiveAnswerReader.class)
            .fails("wrapped", "it threw")
            .fails("wrong-shape", "it returned")
            .fails("no-guessing", "it threw")
            .fails("nothing-lost", "it returned")
            .fails("cut-off", "the model replies")
            .fails("twice-at-most", "it returned")
            .fails("model-fails", "askAgain throws")
            .fails("any-replies", "the model replies")
            .nearMiss(
                    NearMisses.FirstToLastBrace.class,
                    "It takes the first { to the last }, so it misreads a list and drops what the model said after it.",
                    "bare-json",
                    "wrapped",
                    "no-guessing",
                    "any-replies")
            .nearMiss(
                    NearMisses.DeletesFences.class,
                    "It deletes every code fence, also one inside a string of the answer.",
                    "bare-json",
                    "wrapped",
                    "any-replies")
            .nearMiss(
                    NearMisses.ClosesBraces.class,
                    "It closes the braces of a reply that was cut off, so 12 passes for 1250.",
                    "no-guessing",
                    "cut-off",
                    "any-replies")
            .nearMiss(
                    NearMisses.DefaultParser.class,
                    "It keeps the parser's defaults, so the last of two equal keys wins and long numbers are rounded.",
                    "nothing-lost",
                    "any-replies")
            .nearMiss(
                    NearMisses.AnyShape.class,
                    "It checks only that the reply is JSON, so a value of the wrong shape passes.",
                    "wrong-shape",
                    "cut-off",
                    "twice-at-most",
                    "model-fails",
                    "any-replies")
            .nearMiss(
                    NearMisses.SaysOnlyTryAgain.class,
                    "It asks again without saying what was wrong, so the model repeats its mistake.",
                    "wrong-shape",
                    "cut-off",
                    "twice-at-most",
                    "any-replies")
            .nearMiss(
                    NearMisses.AsksForEver.class,
                    "It asks until the value fits, so a schema that the model cannot meet costs money for ever.",
                    "twice-at-most",
                    "any-replies")
            .nearMiss(
                    NearMisses.CatchesEverything.class,
                    "It catches every exception, so an empty account or a user's stop looks like a bad answer.",
                    "model-fails")
            .nearMiss(
                    NearMisses.ChecksTheFirstFinish.class,
                    "It checks only the first reply's finish, so a correction that was cut off passes for whole.",
                    "cut-off",
                    "any-replies")
            .alternative(TokenAnswerReader.class)
            .fills((parts, version) -> parts.wire(AnswerReader.SLOT, wiring -> version.create()))
            .caughtBy(Invariant.CHECKED_VALUE)
            .reference(CheckedAnswerReader.class);

    private StructuredOutputLab() {}
}
