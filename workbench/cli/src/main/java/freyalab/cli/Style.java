package freyalab.cli;

import picocli.CommandLine.Help.Ansi;

/** Colours text on a terminal, unless {@code NO_COLOR} is set. */
public enum Style {
    BOLD(1),
    DIM(2),
    RED(31),
    GREEN(32),
    YELLOW(33),
    CYAN(36);

    public static final boolean ENABLED = Ansi.AUTO.enabled();

    private final int code;

    Style(int code) {
        this.code = code;
    }

    public String of(String text) {
        return ENABLED ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
