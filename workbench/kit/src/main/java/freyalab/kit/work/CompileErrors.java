package freyalab.kit.work;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.text.Language;
import freyalab.kit.text.Text;
import freyalab.kit.text.UsageException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Describes an error of the compiler, with the line, and with the cure where javac's own words hide it. */
final class CompileErrors {
    private static final int MAX_QUOTE = 300;
    private static final Pattern ESCAPED_CHARACTER = Pattern.compile("\\\\u(\\p{XDigit}{4})");

    /** Look-alikes that Unicode's normal form does not turn into ASCII. Word processors insert the quotes. */
    private static final String LOOK_ALIKES = "“”‘’。、【】《》–—−";

    private static final String MEANT = "\"\"''.,[]<>---";

    private CompileErrors() {}

    static String describe(Diagnostic<? extends JavaFileObject> error) {
        String message = Text.shorten(error.getMessage(Language.current().locale), 2 * MAX_QUOTE);
        if (!(error.getSource() instanceof SourceFile file)) {
            throw new UsageException(tr("the compiler failed on this machine, so there is no verdict: %s", message));
        }
        if ("compiler.err.doesnt.exist".equals(error.getCode())) {
            message = tr("%s (a helper class must be in the same folder and package as the answer)", message);
        }
        long number = Math.max(1, error.getLineNumber());
        String line = file.text.lines().skip(number - 1).findFirst().orElse("");
        return file.fileName + ":" + number + ": " + wrongCharacter(error).orElse(message) + "\n    "
                + Text.shorten(line.strip(), MAX_QUOTE);
    }

    private static Optional<String> wrongCharacter(Diagnostic<?> error) {
        var escaped = ESCAPED_CHARACTER.matcher(error.getMessage(Locale.ROOT));
        if (!"compiler.err.illegal.char".equals(error.getCode()) || !escaped.find()) {
            return Optional.empty();
        }
        char wrong = (char) Integer.parseInt(escaped.group(1), 16);
        String name = Text.format("%s (U+%04X %s)", Text.quote("" + wrong), (int) wrong, Character.getName(wrong));
        String meant = LOOK_ALIKES.indexOf(wrong) >= 0
                ? String.valueOf(MEANT.charAt(LOOK_ALIKES.indexOf(wrong)))
                : Normalizer.normalize(String.valueOf(wrong), Normalizer.Form.NFKC);
        return Optional.of(
                meant.matches("[ -~]")
                        ? tr("%s is not Java: switch your input method to English, and type '%s'", name, meant)
                        : tr("%s may stand only in a string or a comment: delete it", name));
    }
}
