package freyalab.ch04.structuredoutput;

import static freyalab.ch04.structuredoutput.Draft.cut;
import static freyalab.ch04.structuredoutput.Draft.good;
import static freyalab.ch04.structuredoutput.Draft.unclear;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.structured.AnswerReader;
import freyalab.support.CancelledException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Random;

@Contract
record StructuredOutputContract(Version<AnswerReader> readers, Random random) {
    @Rule(number = 1, id = "bare-json", says = "A reply that is one JSON value, of any type, is returned unchanged.")
    void bareJson() {
        check(good(invoice()));
        check(good(" \n", "[" + invoice() + "]", "\n"));
        List.of("42", "true", "null").forEach(json -> check(good(json)));
        for (String string : Drafts.STRINGS) {
            check(good(string));
            check(good("{\"note\": " + string + "}"));
        }
    }

    @Rule(
            number = 2,
            id = "wrapped",
            says = "Words before an object or a list, and a code fence around it, are dropped.")
    void wrapped() {
        check(good("```json\n", invoice(), "\n```"));
        for (String before : Drafts.BEFORE) {
            Drafts.AFTER.forEach(after -> check(good(before, invoice(), after)));
            check(good(before, "[" + invoice() + "]", ""));
        }
        Drafts.STRINGS.forEach(string -> check(good("```json\n", "{\"note\": " + string + "}", "\n```")));
    }

    @Rule(number = 3, id = "wrong-shape", says = "A value that does not fit goes back to the model, with each problem.")
    void wrongShape() {
        check(misfit(), good(invoice()));
        check(misfit(), misfit(), good(invoice()));
    }

    @Rule(number = 4, id = "no-guessing", says = "Two values, text after the value, or no valid JSON: it asks again.")
    void noGuessing() {
        for (String text : List.of(
                "For example {\"total\": 0}. The real one is " + invoice(),
                "The form is {\"total\": 0}\n```json\n" + invoice() + "\n```",
                "```json\n{\"total\": 0}\n```\nand yours:\n```json\n" + invoice() + "\n```",
                invoice() + "\n" + invoice(),
                invoice() + " But that is without the tax.",
                "```json\n" + invoice() + "\n```\nBut that is without the tax.",
                "{\"items\": [" + invoice() + "]",
                "I cannot find the invoice.",
                "")) {
            check(unclear(text), good(invoice()));
        }
    }

    @Rule(number = 5, id = "nothing-lost", says = "A repeated key is an error, and a number keeps every digit.")
    void nothingLost() {
        for (String before : List.of("", "Here: ")) {
            check(unclear(before + "{\"total\": 5, \"total\": 500}"), good(invoice()));
            check(unclear(before + "[{\"a\": {\"b\": 1, \"b\": 1}}]"), good(invoice()));
            Drafts.LONG_NUMBERS.forEach(number -> check(good(before, "{\"total\": " + number + "}", "")));
        }
    }

    @Rule(
            number = 6,
            id = "cut-off",
            says = "A reply that was cut off is never used or repaired, and ends the attempt.")
    void cutOff() {
        for (String text : List.of("{\"total\": 12", "{\"items\": [" + invoice(), "12", invoice(), "")) {
            check(cut(text), good(invoice()));
            check(misfit(), cut(text), good(invoice()));
            check(misfit(), misfit(), cut(text));
        }
    }

    @Rule(number = 7, id = "twice-at-most", says = "After two corrections it gives up, and names the last problems.")
    void twiceAtMost() {
        check(misfit(), misfit(), misfit(), good(invoice()));
        check(unclear("No."), misfit(), unclear("No!"), good(invoice()));
        AnswerReader shared = readers.create();
        Dialogue other = Dialogue.of(misfit(), good(invoice()));
        Dialogue.of(misfit(), misfit(), misfit()).check(shared, () -> other.check(shared));
    }

    @Rule(number = 8, id = "model-fails", says = "An exception from the model reaches the caller as it is.")
    void modelFails() {
        for (RuntimeException failure :
                List.of(new ModelException(ErrorKind.QUOTA, "scripted"), new CancelledException())) {
            for (Draft first : List.of(misfit(), unclear("No."))) {
                var failures = new ArrayDeque<>(List.of(failure));
                AnswerReader.Corrector model = feedback -> {
                    if (failures.isEmpty()) {
                        return good(invoice()).reply();
                    }
                    throw failures.remove();
                };
                String message = "the model replies " + first + ", and then askAgain throws " + failure;
                assertSame(
                        failure,
                        assertThrows(
                                RuntimeException.class,
                                () -> readers.create().read(first.reply(), Dialogue::problems, model),
                                message),
                        message);
            }
        }
    }

    @Rule(number = 9, id = "any-replies", says = "Any run of replies gives the first good value, or a clear failure.")
    void anyReplies() {
        Property.forAll(random, 120, choices -> choices.list(1, 3, new Drafts(choices)::dialogue), dialogues -> {
            AnswerReader shared = readers.create();
            dialogues.forEach(dialogue -> dialogue.check(shared));
        });
    }

    private void check(Draft... drafts) {
        Dialogue.of(drafts).check(readers.create());
    }

    private String invoice() {
        return "{\"total\": " + (1 + random.nextInt(999)) + "}";
    }

    private Draft misfit() {
        return Draft.misfit(List.of("no field f" + random.nextInt(9999), "more than " + random.nextInt(9999)));
    }
}
