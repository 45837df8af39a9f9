package freyalab.message;

import freyalab.support.Api;
import org.jspecify.annotations.Nullable;

/**
 * The model's request to run a tool.
 *
 * @param arguments the text as the model wrote it: meant to be a JSON object, but not yet checked
 * @param signature what the vendor wants back with this call, and the name of that vendor. It is opaque: copy it
 *     unchanged.
 */
@Api
public record ToolCall(
        String id, String name, String arguments, @Nullable String signature) {
    public ToolCall(String id, String name, String arguments) {
        this(id, name, arguments, null);
    }
}
