package freyalab.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Marks a type that is public for a lab, as its answer or for its starter. Other programs should not use it. */
@Target(ElementType.TYPE)
public @interface LabOnly {}
