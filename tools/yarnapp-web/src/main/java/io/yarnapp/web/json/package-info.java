/** The JSON of runs and pools, which the page and the command line share. */
package io.yarnapp.web.json;
