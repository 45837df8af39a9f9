package freyalab.event;

/**
 * A kind of event, declared once as a constant beside the code that emits it.
 *
 * @param retained how many of its latest events a late subscriber still receives
 */
public record Topic<T>(String name, Class<T> type, int retained) {
    /** A topic whose events reach only those who are listening at the time. */
    public static <T> Topic<T> live(String name, Class<T> type) {
        return new Topic<>(name, type, 0);
    }
}
