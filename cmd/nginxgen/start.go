package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
)

// readTables reads what every compile needs while the command line is parsed.
func readTables() {
	decode.Kinds()
	known.Directives("")
}

// paceCollection has garbage collected less often than Go would. Most compiles end before the first
// collection, at 40 MB. In a larger one, that frees what reading the YAML has left, while little
// else is in use. A GOGC of the user's is left alone.
func paceCollection() {
	if os.Getenv("GOGC") == "" {
		collectAt(1000) // Go starts at 4 MB for 100
	}
}

// collectAt sets how far the heap may grow, in percent, until the next collection. After that it
// may grow by 128 MB, or by a quarter if that is more.
func collectAt(percent uint64) {
	const slack, leastPercent = 128 << 20, 25
	debug.SetGCPercent(int(percent))
	runtime.AddCleanup(new([64]byte), func(percent uint64) {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		inUse := stats.NextGC * 100 / (100 + percent)
		collectAt(max(leastPercent, 100*slack/max(inUse, 4<<20)))
	}, percent)
}
