package freyalab.proxy;

import freyalab.event.Topic;
import freyalab.message.Usage;
import freyalab.support.Api;

/**
 * A model has answered, and its provider said how many tokens that took.
 *
 * @param model the key of the model that answered, whose prices give the cost
 */
@Api
public record TokenConsumed(String sessionId, String model, Usage usage, double cost) {
    public static final Topic<TokenConsumed> TOPIC = Topic.live("token:consumed", TokenConsumed.class);
}
