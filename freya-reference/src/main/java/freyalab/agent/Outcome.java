package freyalab.agent;

import freyalab.message.Usage;
import freyalab.support.Api;
import org.jspecify.annotations.Nullable;

/**
 * How a turn ended.
 *
 * @param text the model's last message, or as much of it as had arrived
 * @param usage summed over the turn's steps; null if it is unknown for any of them
 * @param cost of the steps whose usage and prices are known
 */
@Api
public record Outcome(Finish finish, String text, @Nullable Usage usage, double cost) {}
