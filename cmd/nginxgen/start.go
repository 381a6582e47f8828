package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
)

// readTables reads the tables that a compile needs, so that they are ready when
// the command line has been parsed. That is a quarter of a small compile.
func readTables() {
	decode.Kinds()
	known.Directives("")
}

// delayCollection lets the heap reach 64 MB before the first collection of garbage,
// which is more than most compiles need. A GOGC of the user's is left alone.
func delayCollection() {
	const first, later = 1600, 200 // percent; Go starts at 4 MB for 100
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(first)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, later)
	}
}
