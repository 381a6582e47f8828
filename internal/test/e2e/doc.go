// Package e2e holds only tests. They use the public API from input to output, as a
// deploy tool would.
package e2e
