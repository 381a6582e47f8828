// Package differential tests what diff says of random edits against a real nginx.
package differential
