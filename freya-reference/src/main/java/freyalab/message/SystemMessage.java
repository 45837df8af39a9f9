package freyalab.message;

/** Standing instructions for the model. */
public record SystemMessage(String content) implements Message {
    @Override
    public String role() {
        return "system";
    }
}
