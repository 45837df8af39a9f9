package freyalab.kit.recording;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * One object of the version under test.
 *
 * @param name as {@link Identities} writes it
 * @param proxied false if the rule holds the object itself
 * @param steps how many it has had, with its creation
 */
record Instance(String name, Call creation, boolean proxied, AtomicInteger steps) {}
