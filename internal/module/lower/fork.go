package lower

import (
	"maps"

	"github.com/nginxgen/nginxgen/internal/base/report"
)

// fork returns a lowerer for another goroutine. It can make blocks, but cannot
// claim a path or a listen option, which go to whoever asks first.
func (l *lowerer) fork() *lowerer {
	return newLowerer(l.site, l.Options, l.room, &report.Report{})
}

// join takes over what a fork has learnt.
func (l *lowerer) join(fork *lowerer) {
	l.weigh(fork.largest)
	if !l.room.IsSpent() { // past it, how far each fork had come is a matter of timing
		l.report.Merge(fork.report)
	}
	maps.Copy(l.used, fork.used)
	maps.Copy(l.skipped, fork.skipped)
	maps.Copy(l.gateways, fork.gateways)
	maps.Copy(l.passwords, fork.passwords)
	l.risks = append(l.risks, fork.risks...)
	l.usesWebSocket = l.usesWebSocket || fork.usesWebSocket
}
