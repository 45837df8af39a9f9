package freyalab.ch03.prompttemplate;

import freyalab.prompt.Template;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Replaces each placeholder with its value. */
public final class NaiveTemplate implements Template {
    private final String text;
    private final Set<String> names;

    /**
     * @param file where the text is from
     * @param names the placeholders that the text may use
     */
    public NaiveTemplate(String file, String text, Set<String> names) {
        this.text = text;
        this.names = new TreeSet<>(names);
    }

    @Override
    public String render(Map<String, String> values) {
        String prompt = text;
        for (String name : names) {
            prompt = prompt.replaceAll("\\{" + name + "\\}", values.get(name));
        }
        return prompt;
    }
}
