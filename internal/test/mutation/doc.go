// Package mutation holds only tests. They damage the valid configurations in
// testdata, and compare the checks' verdict on each result with that of nginx -t.
package mutation
