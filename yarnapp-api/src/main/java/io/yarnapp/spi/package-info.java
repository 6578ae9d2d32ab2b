/** What a backend implements. Programs and schedulers need nothing from here. */
package io.yarnapp.spi;
