package freyalab.prompt;

import freyalab.support.Slot;
import java.util.Map;
import java.util.Set;

/** A prompt with placeholders, such as {@code Hello, {user}}. It is loaded once, and rendered from any thread. */
public interface Template {
    Slot<Loader> SLOT = new Slot<>("template");

    /** @param values a text for each name that the template was loaded with */
    String render(Map<String, String> values);

    @FunctionalInterface
    interface Loader {
        /**
         * @param file where the text is from, for an error message
         * @param names the placeholders that the text may use
         * @throws freyalab.support.FreyaException if it uses another one
         */
        Template load(String file, String text, Set<String> names);
    }
}
