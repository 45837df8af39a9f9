package freyalab.provider.gemini;

import freyalab.provider.JsonCursor;
import freyalab.provider.ReplyBuilder;
import freyalab.provider.ToolCallFragment;
import freyalab.provider.Vendor;

/** Reads the chunks of a {@code streamGenerateContent} response. */
final class GeminiChunkReader implements Vendor.ChunkReader {
    private final ReplyBuilder reply;

    GeminiChunkReader(ReplyBuilder reply) {
        this.reply = reply;
    }

    @Override
    public boolean readField(String name, JsonCursor json) {
        switch (name) {
            case "candidates" -> json.forEachObject(() -> readCandidate(json));
            case "usageMetadata" -> json.forEachObject(() -> readUsage(json));
            case "promptFeedback" -> json.forEachObject(() -> readFeedback(json));
            default -> {
                return false;
            }
        }
        return true;
    }

    private void readCandidate(JsonCursor json) {
        String finish = "";
        while (json.nextField()) {
            switch (json.name()) {
                case "content" -> json.forEachObject(() -> readContent(json));
                case "finishReason" -> finish = json.text();
                default -> json.skip();
            }
        }
        switch (finish) {
            case "", "FINISH_REASON_UNSPECIFIED" -> {}
            case "STOP" -> reply.finish();
            case "MAX_TOKENS" -> reply.finishAtLimit();
            case "SAFETY",
                    "RECITATION",
                    "LANGUAGE",
                    "BLOCKLIST",
                    "PROHIBITED_CONTENT",
                    "SPII",
                    "IMAGE_SAFETY",
                    "IMAGE_PROHIBITED_CONTENT",
                    "IMAGE_RECITATION" -> reply.block(finish);
            // Such as MALFORMED_FUNCTION_CALL, which a retry usually fixes.
            default -> reply.abort(finish);
        }
    }

    private void readContent(JsonCursor json) {
        while (json.nextField()) {
            if (json.name().equals("parts")) {
                json.forEachObject(() -> readPart(json));
            } else {
                json.skip();
            }
        }
    }

    private void readPart(JsonCursor json) {
        String text = "";
        boolean thought = false;
        String signature = "";
        var call = new ToolCallFragment();
        while (json.nextField()) {
            switch (json.name()) {
                case "text" -> text = json.text();
                case "thought" -> thought = json.text().equals("true");
                case "thoughtSignature" -> signature = json.text();
                case "functionCall" -> json.forEachObject(() -> readCall(json, call));
                default -> json.skip();
            }
        }
        if (thought) {
            reply.addReasoning(text);
        } else {
            reply.addText(text);
        }
        if (!call.isEmpty()) {
            call.signature = signature;
            reply.addWholeCall(call);
        } else if (!signature.isEmpty()) {
            reply.setSignature(signature);
        }
    }

    private static void readCall(JsonCursor json, ToolCallFragment call) {
        while (json.nextField()) {
            switch (json.name()) {
                case "id" -> call.id = json.text();
                case "name" -> call.name = json.text();
                case "args" -> call.arguments = json.textOrJson();
                default -> json.skip();
            }
        }
    }

    private void readUsage(JsonCursor json) {
        long prompt = 0;
        long completion = 0;
        long cached = 0;
        while (json.nextField()) {
            switch (json.name()) {
                case "promptTokenCount" -> prompt = json.number(0);
                // Thoughts are billed as output but counted apart from it.
                case "candidatesTokenCount", "thoughtsTokenCount" -> completion += json.number(0);
                case "cachedContentTokenCount" -> cached = json.number(0);
                default -> json.skip();
            }
        }
        reply.setUsage(prompt, completion, cached);
    }

    private void readFeedback(JsonCursor json) {
        while (json.nextField()) {
            boolean isReason = json.name().equals("blockReason");
            String value = json.text();
            if (isReason && !value.isEmpty() && !value.equals("BLOCK_REASON_UNSPECIFIED")) {
                reply.block(value);
            }
        }
    }
}
