package freyalab.kit.contract;

/** Tells an observer where the cases of a rule begin. A normal check has no observer. */
public final class Cases {
    public interface Observer {
        Observer NONE = new Observer() {};

        default Search beginSearch() {
            return new Search() {};
        }

        default void beginCase() {}
    }

    /** Inherited, because JUnit runs a rule on a thread of its own. */
    private static final InheritableThreadLocal<Observer> OBSERVER = new InheritableThreadLocal<>() {
        @Override
        protected Observer initialValue() {
            return Observer.NONE;
        }
    };

    private Cases() {}

    /**
     * A contract calls this only if one case makes several instances in turn, as a restart does. Otherwise a recorded
     * case begins with its last instance, or with the input of a {@link Search}.
     */
    public static void begin() {
        OBSERVER.get().beginCase();
    }

    public static void observe(Observer observer, Runnable rule) {
        OBSERVER.set(observer);
        try {
            rule.run();
        } finally {
            OBSERVER.remove();
        }
    }

    static Search beginSearch() {
        return OBSERVER.get().beginSearch();
    }
}
