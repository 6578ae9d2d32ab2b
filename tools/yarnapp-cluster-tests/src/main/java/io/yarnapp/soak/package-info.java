/**
 * The parts of the soak: a program that leaves evidence, clients that can be killed, and faults.
 */
package io.yarnapp.soak;
