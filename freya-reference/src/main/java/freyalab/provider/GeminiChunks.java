package freyalab.provider;

/** Reads the chunks of a {@code streamGenerateContent} response. */
final class GeminiChunks implements Dialect.ChunkReader {
    private final ReplyDraft draft;

    GeminiChunks(ReplyDraft draft) {
        this.draft = draft;
    }

    @Override
    public boolean read(String field, JsonCursor json) {
        switch (field) {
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
            case "STOP" -> draft.finish();
            case "MAX_TOKENS" -> draft.finishAtLimit();
            case "SAFETY",
                    "RECITATION",
                    "LANGUAGE",
                    "BLOCKLIST",
                    "PROHIBITED_CONTENT",
                    "SPII",
                    "IMAGE_SAFETY",
                    "IMAGE_PROHIBITED_CONTENT",
                    "IMAGE_RECITATION" -> draft.fail(ReplyFault.blocked(finish));
            // Such as MALFORMED_FUNCTION_CALL, which another sample usually cures.
            default -> draft.fail(ReplyFault.gaveUp(finish));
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
        var call = new ToolCallDrafts.Fragment();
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
            draft.addReasoning(text);
        } else {
            draft.addText(text);
        }
        if (!call.isEmpty()) {
            call.signature = signature;
            draft.addWholeCall(call);
        } else if (!signature.isEmpty()) {
            draft.sign(signature);
        }
    }

    private static void readCall(JsonCursor json, ToolCallDrafts.Fragment call) {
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
        draft.count(prompt, completion, cached);
    }

    private static void readFeedback(JsonCursor json) {
        while (json.nextField()) {
            boolean isReason = json.name().equals("blockReason");
            String value = json.text();
            if (isReason && !value.isEmpty() && !value.equals("BLOCK_REASON_UNSPECIFIED")) {
                throw ReplyFault.blocked(value);
            }
        }
    }
}
