package reports

import (
	"fmt"
	"strings"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
)

// Findings sums up what a check of a change did not show. It is "" if there is nothing to say.
func Findings(found *nginxgen.Findings) string {
	var sentences []string
	isFleet := found.Hosts+found.LeftOut > 1 || len(found.Broken) > 0 && found.Broken[0] != ""
	if isFleet {
		sentences = append(sentences, phrasing.Count(found.Hosts, "host")+" checked.")
	}
	if found.LeftOut > 0 {
		sentences = append(sentences, fmt.Sprintf("%d left out.", found.LeftOut))
	}
	if found.Known > 0 {
		sentences = append(sentences, "Not shown: "+phrasing.Count(found.Known, "diagnostic")+" from before the change.")
	}
	if len(found.Broken) > 0 && isFleet {
		sentences = append(sentences, "An old error may hide new ones on "+firstOf(found.Broken, 20)+".")
	} else if len(found.Broken) > 0 {
		sentences = append(sentences, "An old error may hide new ones.")
	}
	return strings.Join(sentences, " ")
}
