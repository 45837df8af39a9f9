package freyalab.kit.scripted;

import java.net.URI;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * A chat request as it arrived, before a protocol has read it.
 *
 * @param headers with their names in lower case
 * @param signatures those of the server that it was sent to
 * @param anyParameters whether it may have parameters that the vendor does not document
 */
record Incoming(URI uri, Map<String, String> headers, JsonNode body, Signatures signatures, boolean anyParameters) {}
