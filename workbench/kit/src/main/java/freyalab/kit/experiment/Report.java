package freyalab.kit.experiment;

import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.support.Json;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.Map;

/** An experiment's results, both as text and as data. The option {@code --json} chooses which of them is printed. */
public final class Report {
    private final PrintStream out;
    private final boolean json;
    private final String command;
    private final Map<String, Object> data = new LinkedHashMap<>();
    private final StringBuilder printed = new StringBuilder();

    /** @param command the one that is running, as the shell passed it on: without quotes */
    Report(PrintStream out, boolean json, String command) {
        this.out = out;
        this.json = json;
        this.command = command;
    }

    public void heading(String heading) {
        print((printed.isEmpty() ? "" : "\n") + "== " + heading);
    }

    /** Takes the format of {@code String.format}. */
    public void line(String format, Object... values) {
        print(values.length == 0 ? format : Text.format(format, values));
    }

    public void table(Table table) {
        print(table.toString());
    }

    /** Adds a field to the JSON: records, lists, maps and plain values. */
    public void data(String name, Object value) {
        data.put(name, value);
    }

    /** Ends the text with commands to try next, except the one that has just run. */
    public void next(String... suggestions) {
        heading("Try next");
        for (String suggestion : suggestions) {
            if (!suggestion.replace("'", "").equals(command)) {
                print("  " + suggestion);
            }
        }
    }

    void end(boolean withText) {
        if (withText) {
            data("printed", printed.toString());
        }
        if (json) {
            out.println(Json.MAPPER.writeValueAsString(data));
        }
    }

    private void print(String text) {
        String plain = Text.plain(text);
        printed.append(plain).append('\n');
        if (!json) {
            out.println(plain);
        }
    }
}
