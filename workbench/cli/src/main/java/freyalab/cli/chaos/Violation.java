package freyalab.cli.chaos;

import freyalab.kit.lab.Invariant;

/** @param stuck whether the run hung or ran out of memory, so that it is too costly to repeat */
record Violation(Invariant invariant, String evidence, boolean stuck) {}
