package freyalab.support;

/** The work ended because someone asked it to. It says nothing about the health of a model or a tool. */
public final class CancelledException extends FreyaException {
    public CancelledException() {
        super("cancelled");
    }
}
