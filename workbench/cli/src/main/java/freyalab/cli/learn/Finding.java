package freyalab.cli.learn;

/** One line of {@code doctor}'s report. The remedy is shown only if it is not fine. */
record Finding(String subject, boolean fine, boolean required, String found, String remedy) {
    boolean blocks() {
        return required && !fine;
    }
}
