package freyalab.message;

import freyalab.support.Api;

/**
 * A tool as the model sees it.
 *
 * @param schema the JSON Schema of its arguments, as JSON text
 */
@Api
public record ToolSpec(String name, String description, String schema) {}
