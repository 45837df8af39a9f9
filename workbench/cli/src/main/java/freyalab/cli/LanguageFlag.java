package freyalab.cli;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.text.Language;
import freyalab.kit.text.UsageException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/** Reads {@code --lang} before picocli does, so that an error in any other argument comes in that language too. */
final class LanguageFlag {
    static final String NAME = "--lang";

    private LanguageFlag() {}

    /** Switches to the language that the arguments name, and returns the other arguments. */
    static List<String> take(List<String> args) {
        var others = new ArrayList<String>();
        for (Iterator<String> rest = args.iterator(); rest.hasNext(); ) {
            String arg = rest.next();
            if (arg.equals(NAME)) {
                language(rest.hasNext() ? rest.next() : "").use();
            } else if (arg.startsWith(NAME + "=")) {
                language(arg.substring(NAME.length() + 1)).use();
            } else {
                others.add(arg);
                if (arg.equals("--")) {
                    rest.forEachRemaining(others::add);
                }
            }
        }
        return others;
    }

    /** A region or an encoding may follow the language, as in {@code zh_CN.UTF-8}. */
    private static Language language(String tag) {
        for (Language language : Language.values()) {
            if (tag.toLowerCase(Locale.ROOT).matches(language.code + "([-_][\\w.-]+)?")) {
                return language;
            }
        }
        throw new UsageException(tr("--lang takes zh (Chinese) or en (English)"));
    }
}
