package freyalab.ch03.promptreload;

import freyalab.kit.contract.Choices;
import freyalab.kit.text.Text;
import java.util.List;

/** One thing that happens to the folder or the store. */
record Step(Kind kind, String name, String text) {
    enum Kind {
        RELOAD,
        WRITE,
        SPOIL,
        DELETE,
        SPOIL_FOLDER,
        MEND_FOLDER
    }

    static final Step RELOAD = new Step(Kind.RELOAD, "", "");
    static final Step MEND_FOLDER = new Step(Kind.MEND_FOLDER, "", "");

    /** The first two have a default. */
    static final List<String> NAMES = List.of("system.md", "rules.md", "SOUL.md", "技能.md");

    private static final List<String> TEXTS = List.of("one", "two", "", " 三\n", "default system");

    /** A folder can fail with the same message as a file. */
    private static final List<String> ERRORS = List.of("permission denied", "not UTF-8");

    static Step write(String name, String text) {
        return new Step(Kind.WRITE, name, text);
    }

    static Step spoil(String name, String error) {
        return new Step(Kind.SPOIL, name, error);
    }

    static Step delete(String name) {
        return new Step(Kind.DELETE, name, "");
    }

    static Step spoilFolder(String error) {
        return new Step(Kind.SPOIL_FOLDER, "", error);
    }

    static List<Step> generate(Choices choices) {
        List<String> names = choices.shuffled(NAMES).subList(0, choices.between(1, NAMES.size()));
        return choices.list(1, 40, () -> switch (choices.between(0, 13)) {
            case 0, 1, 2, 3, 4 -> RELOAD;
            case 5, 6, 7 -> write(choices.oneOf(names), choices.oneOf(TEXTS));
            case 8, 9 -> spoil(choices.oneOf(names), choices.oneOf(ERRORS));
            case 10, 11 -> delete(choices.oneOf(names));
            case 12 -> MEND_FOLDER;
            default -> choices.oneIn(2) ? spoilFolder(choices.oneOf(ERRORS)) : MEND_FOLDER;
        });
    }

    @Override
    public String toString() {
        return switch (kind) {
            case RELOAD -> "reload()";
            case WRITE -> name + " is saved as " + Text.quote(text);
            case SPOIL -> name + " fails with " + Text.quote(text);
            case DELETE -> name + " is deleted";
            case SPOIL_FOLDER -> "names() fails with " + Text.quote(text);
            case MEND_FOLDER -> "names() works";
        };
    }
}
