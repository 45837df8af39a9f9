package freyalab.window;

/**
 * The size of one request, measured twice.
 *
 * @param sent by our tokenizer
 * @param read by the server's usage figure
 */
record Reading(int sent, long read) {
    static final Reading NONE = new Reading(0, 0);

    /** The server's tokens for each one of ours, if it read the whole request. */
    double ratio() {
        return sent == 0 || read == 0 ? 1 : (double) read / sent;
    }
}
