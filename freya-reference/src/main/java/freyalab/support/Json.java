package freyalab.support;

import tools.jackson.databind.json.JsonMapper;

/** The one JSON mapper: it is costly to build and safe to share. */
public final class Json {
    public static final JsonMapper MAPPER = new JsonMapper();

    private Json() {}
}
