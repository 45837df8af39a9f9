package freyalab.provider.anthropic;

import freyalab.provider.JsonCursor;

/** The fields of a content block or of a delta. What the server left out stays empty. */
final class BlockFields {
    String type = "";
    String text = "";
    String thinking = "";
    String signature = "";
    String data = "";
    String id = "";
    String name = "";
    String arguments = "";
    String stopReason = "";
    String explanation = "";

    void read(JsonCursor json) {
        while (json.nextField()) {
            switch (json.name()) {
                case "type" -> type = json.text();
                case "text" -> text = json.text();
                case "thinking" -> thinking = json.text();
                case "signature" -> signature = json.text();
                case "data" -> data = json.text();
                case "id" -> id = json.text().strip();
                case "name" -> name = json.text().strip();
                case "partial_json" -> arguments = json.text();
                case "input" -> {
                    // A streamed call starts with an empty object, which is not a part of its arguments.
                    String input = json.textOrJson();
                    arguments = input.equals("{}") ? "" : input;
                }
                case "stop_reason" -> stopReason = json.text();
                case "stop_details" -> json.forEachObject(() -> read(json));
                case "explanation" -> explanation = json.text();
                default -> json.skip();
            }
        }
    }
}
