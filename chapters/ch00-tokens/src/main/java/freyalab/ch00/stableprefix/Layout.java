package freyalab.ch00.stableprefix;

import freyalab.prompt.RequestLayout;

/** This lab's part. Every version has a constructor with no arguments. */
public interface Layout extends RequestLayout {}
