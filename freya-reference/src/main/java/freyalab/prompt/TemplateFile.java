package freyalab.prompt;

import freyalab.support.FreyaException;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A prompt that is a template. Every other prompt is plain text, in which a brace means nothing.
 *
 * @param prompt its name, such as {@code skill-list}
 * @param required the placeholder without which the model would silently miss what the template is for
 */
public record TemplateFile(String prompt, Set<String> placeholders, String required) {
    private static final String MARKER = "\0required\0";

    /** @throws FreyaException if the text has an unknown placeholder, or lacks the required one */
    void check(Template.Loader loader, String file, String text) {
        Map<String, String> values = placeholders.stream()
                .collect(Collectors.toMap(name -> name, name -> name.equals(required) ? MARKER : ""));
        if (!loader.load(file, text, placeholders).render(values).contains(MARKER)) {
            throw new FreyaException(file + " must have the placeholder {" + required + "}");
        }
    }
}
