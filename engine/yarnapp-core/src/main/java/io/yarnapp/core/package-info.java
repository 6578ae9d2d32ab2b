/** Small pieces that the engine's packages, the backends and the command line share. */
package io.yarnapp.core;
