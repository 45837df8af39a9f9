package freyalab.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Marks the supported API: the types that a program calls. Only these are in the Javadoc. */
@Target(ElementType.TYPE)
public @interface Api {}
