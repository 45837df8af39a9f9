package freyalab.ch03.prompttemplate;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.prompt.OnePassTemplate;
import freyalab.prompt.Template;

public final class PromptTemplateLab {
    public static final Lab<Template> LAB = Lab.define("ch03/prompt-template", 1, Template.class)
            .title("A dollar sign in a value breaks the prompt")
            .symptoms("""
                    A price in a user's text fails the turn with "No group 5" or "Illegal group reference".
                    The model is sent a placeholder such as {text_content}, and not the text that belongs there.
                    A Windows path in the prompt has lost its backslashes.
                    """)
            .keywords(
                    "replaceAll, quoteReplacement, template injection, interpolation, variable not substituted, braces")
            .takes(20, "Regular expressions")
            .task("""
                    Replace each placeholder with its value, and change nothing else. A value is text, whatever it holds.
                    A placeholder is {name}: ASCII letters, digits and _, with no digit first. Every other brace is text.
                    Many threads may call render at the same time.
                    If a placeholder is not in names, the constructor throws a FreyaException.
                    Its message has the file, the name of the first such placeholder, and its line, counted from 1.
                    Stretch: \\{name} gives the text {name}, known or not. Every other backslash is text.
                    """)
            .naive(NaiveTemplate.class)
            .fails("dollar-signs", "cost $5")
            .fails("one-pass", "it gave")
            .fails("unknown-placeholder", "was accepted")
            .fails("any-template", "The template")
            .fails("escape", "it gave")
            .nearMiss(
                    NearMisses.OneAfterAnother.class,
                    "It replaces one name after another, so a placeholder inside a value is replaced too.",
                    "one-pass",
                    "any-template",
                    "escape")
            .nearMiss(
                    NearMisses.UnquotedValue.class,
                    "It makes one pass, but the matcher still reads a $ or a backslash in the value as a command.",
                    "dollar-signs",
                    "any-template",
                    "escape")
            .nearMiss(
                    NearMisses.KeepsUnknown.class,
                    "It leaves an unknown placeholder in the prompt, so a typing mistake reaches the model.",
                    "unknown-placeholder",
                    "any-template",
                    "escape")
            .nearMiss(
                    NearMisses.ChecksLate.class,
                    "It notices an unknown placeholder only in render, so a user's turn fails, and not the load.",
                    "unknown-placeholder",
                    "any-template",
                    "escape")
            .nearMiss(
                    NearMisses.AnyBraces.class,
                    "It takes any text in braces for a placeholder, so it refuses a JSON example.",
                    "other-braces",
                    "any-template",
                    "escape")
            .nearMiss(
                    NearMisses.SkipsEmptyLines.class,
                    "It does not count empty lines, so its error points to the wrong line.",
                    "unknown-placeholder",
                    "any-template",
                    "escape")
            .nearMiss(
                    NearMisses.FirstOnly.class,
                    "It replaces only the first use of each name.",
                    "fills-in",
                    "any-template",
                    "escape")
            .nearMiss(
                    NearMisses.SharedBuilder.class,
                    "It keeps one StringBuilder for all calls, so two turns at once get each other's values.",
                    "many-threads",
                    "escape")
            .nearMiss(
                    NearMisses.SearchesForTheName.class,
                    "It searches the text for the name again, so an earlier mention of that word gives the wrong line.",
                    "unknown-placeholder",
                    "any-template",
                    "escape")
            .alternative(PieceTemplate.class)
            .fills((parts, version) -> parts.with(Template.SLOT, version::create))
            .caughtBy(Invariant.INSTRUCTIONS_SENT)
            .reference(OnePassTemplate.class);

    private PromptTemplateLab() {}
}
