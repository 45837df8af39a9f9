package freyalab.message;

/**
 * A tool as the model sees it.
 *
 * @param schema the JSON Schema of its arguments, as JSON text
 */
public record ToolSpec(String name, String description, String schema) {}
