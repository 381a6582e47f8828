package release

import (
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// Within returns the releases that a range of versions allows, the oldest first. It reads the ranges
// of metadata.json, such as ">= 4.0.0 < 7.0.0" or "6.x", and librarian-puppet's "~> 1.1".
func Within(versions string) []Release {
	if !strings.ContainsAny(versions, "<>~^x") {
		return nil
	}
	// In Ruby, ~> lets only the last of its numbers grow.
	versions = regexp.MustCompile(`~>\s*(\d+\.\d+)(\s|,|$)`).ReplaceAllString(versions, ">= $1.0, ^$1$2")
	allowed, err := semver.NewConstraint(versions)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(All(), func(r Release) bool { return !allowed.Check(semver.MustParse(string(r))) })
}
