package freyalab.session;

/**
 * The size of a long request that a server read whole. A later usage that does not fit with it is the sign of a cut.
 *
 * @param model the key of the model that was asked
 * @param sent tokens by our count
 * @param read tokens by the server's count
 */
public record LastRequest(String model, int sent, long read) {}
