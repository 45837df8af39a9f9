package freyalab.ch00.stableprefix;

import freyalab.prompt.RequestLayout;

/**
 * Puts the parts of a prompt in order. {@link RequestLayout} describes the method.
 *
 * <p>Every version has a constructor with no arguments.
 */
public interface Layout extends RequestLayout {}
