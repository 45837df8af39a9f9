package freyalab.mutation;

/**
 * One small change that PIT made to a reference.
 *
 * @param line the text of the line, which unlike its number stays the same when the file is edited elsewhere
 * @param change PIT's description, such as {@code negated conditional}
 * @param killed whether a rule failed or hung
 */
record Mutant(int lineNumber, String line, String change, boolean killed) {}
