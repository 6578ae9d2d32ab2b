package io.yarnapp.internal;

import org.immutables.value.Value;

/** How Immutables writes yarnapp's value classes: with nothing that needs a library at run time. */
@Value.Style(jdkOnly = true, allowedClasspathAnnotations = Override.class)
public @interface ValueStyle {}
