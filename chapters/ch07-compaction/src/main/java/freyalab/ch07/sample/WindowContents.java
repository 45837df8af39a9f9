package freyalab.ch07.sample;

import freyalab.kit.text.Text;
import java.util.List;

/** What the context window holds at one moment, in tokens. The parts add up to {@code used}. */
public record WindowContents(int used, int system, int tools, int summary, List<Block> messages, int reserved) {
    /** One message, and the turn that it belongs to. */
    public record Block(int turn, String role, int tokens) {}

    /** A bar in which the window is that many columns wide, and ends at a {@code |}. */
    public String bar(int window, int columns) {
        String inside = Text.bar(used, window, columns);
        return inside + "·".repeat(columns - inside.length()) + (used > window ? "|█" : "|");
    }
}
