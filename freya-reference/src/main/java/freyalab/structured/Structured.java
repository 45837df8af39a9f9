package freyalab.structured;

import freyalab.message.Usage;
import freyalab.support.Api;
import org.jspecify.annotations.Nullable;

/**
 * The checked answer of a turn.
 *
 * @param usage summed over the turn's steps and corrections; null if it is unknown for any of them
 * @param cost of the calls whose usage and prices are known
 */
@Api
public record Structured<T>(T value, @Nullable Usage usage, double cost) {}
