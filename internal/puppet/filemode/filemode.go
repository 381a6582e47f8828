// Package filemode reads the mode of a file resource.
package filemode

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

// Parse reads a mode as Puppet does: in octal, or as chmod's letters applied
// to 0644.
func Parse(text string) (fs.FileMode, error) {
	mode, err := strconv.ParseUint(text, 8, 12)
	if err != nil {
		mode = 0o644
		for clause := range strings.SplitSeq(text, ",") {
			i := strings.IndexAny(clause, "+-=")
			if i < 0 || strings.Trim(clause[:i], "ugoa")+strings.Trim(clause[i+1:], "rwxX") != "" {
				return 0, fmt.Errorf("%q is not a file mode such as 0644 or u=rw,go=r", text)
			}
			who := bits(clause[:i], map[rune]uint64{'u': 0o700, 'g': 0o070, 'o': 0o007, 'a': 0o777})
			if i == 0 {
				who = 0o777
			}
			what := who & bits(clause[i+1:], map[rune]uint64{'r': 0o444, 'w': 0o222, 'x': 0o111})
			mode = map[byte]uint64{'+': mode | what, '-': mode &^ what, '=': mode&^who | what}[clause[i]]
		}
	}
	parsed := fs.FileMode(mode).Perm()
	for bit, special := range specialBits() {
		if mode&bit != 0 {
			parsed |= special
		}
	}
	return parsed, nil
}

// specialBits gives Go's spelling of the bits that lead an octal mode.
func specialBits() map[uint64]fs.FileMode {
	return map[uint64]fs.FileMode{0o4000: fs.ModeSetuid, 0o2000: fs.ModeSetgid, 0o1000: fs.ModeSticky}
}

func bits(letters string, meanings map[rune]uint64) (sum uint64) {
	for _, letter := range letters {
		sum |= meanings[letter]
	}
	return sum
}
