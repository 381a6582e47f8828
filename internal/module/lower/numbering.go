package lower

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// nginx reads the files of servers in the order of their names. This file names them so that it
// reads them as the settings ask.

// A filed is a server of any kind, with the name of its file and what goes in that.
type filed[T any] struct {
	server T
	name   string
	blocks []*directive.Directive
}

// inReadingOrder returns the servers that are present, in the order that is to decide between them.
func inReadingOrder[T param.Declaration](l *lowerer, s serverDirs, servers []T, describe func(T) (title string, absent bool)) []filed[T] {
	var files []filed[T]
	for _, server := range servers {
		title, absent := describe(server)
		if absent {
			l.absent(title+".conf", s.available, s.enabled)
		} else {
			files = append(files, filed[T]{server: server, name: title + ".conf"})
		}
	}
	if !l.AsWritten {
		slices.SortStableFunc(files, func(a, b filed[T]) int { return compareNames(a.name, b.name) })
	}
	return files
}

func compareNames(a, b string) int { return cmp.Compare(visible(a), visible(b)) }

// writeServers gives each server its file, with a number where its name would put it out of order.
func writeServers[T param.Declaration](l *lowerer, dirs serverDirs, files []filed[T], access func(T) Access) {
	names, blocks := make([]string, len(files)), make([][]*directive.Directive, len(files))
	for i, f := range files {
		names[i], blocks[i] = f.name, f.blocks
	}
	isNumbered := !slices.IsSortedFunc(names, compareNames)
	switch {
	case !isNumbered:
	case l.Mends.Has(mend.OwnFiles):
		names = numberedWhereNeeded(names, precedences(blocks))
	default:
		names = numbered(names, slices.Repeat([]bool{true}, len(names)))
	}
	for i, f := range files {
		leave := l.enter(f.server)
		if isNumbered { // claiming the plain name too still finds two titles that share it
			l.claimPath("(unnumbered)/"+dirs.available, f.name)
		}
		l.out.Add(f.blocks...)
		l.serverFile(dirs, names[i], access(f.server))
		leave()
	}
}

// A precedence says that one file must be read before another. It holds their indexes.
type precedence struct{ first, second int }

// precedences returns the pairs of files whose order decides a request: an address's first server is
// its default unless one says so, and the first regex to match a name wins.
func precedences(files [][]*directive.Directive) (pairs []precedence) {
	fileOf := map[*directive.Directive]int{}
	for i, blocks := range files {
		for _, block := range blocks {
			fileOf[block] = i
		}
	}
	for _, socket := range model.Build(slices.Concat(files...), known.HTTP).Sockets() {
		if first := socket.Default(); !first.Sets(model.DefaultServer) {
			for _, other := range socket.Listens {
				pairs = append(pairs, precedence{fileOf[first.Server.Directive], fileOf[other.Server.Directive]})
			}
		}
		previous := -1
		for _, name := range socket.Names() {
			if _, isRegex := name.Regex(); isRegex {
				file := fileOf[name.Server.Directive]
				if previous >= 0 {
					pairs = append(pairs, precedence{previous, file})
				}
				previous = file
			}
		}
	}
	return pairs
}

// numberedWhereNeeded returns names that sort as pairs demand, with as few as it can changed.
func numberedWhereNeeded(names []string, pairs []precedence) []string {
	// Each round numbers at least one more file. A long chain of regexes is not worth so many.
	const rounds = 8
	needsNumber := make([]bool, len(names))
	for range rounds {
		candidates, isSettled := numbered(names, needsNumber), true
		hadNumber := slices.Clone(needsNumber)
		for _, pair := range pairs {
			if compareNames(candidates[pair.first], candidates[pair.second]) > 0 {
				needsNumber[pair.second] = needsNumber[pair.second] || hadNumber[pair.first] // its name sorts before any number
				needsNumber[pair.first], isSettled = true, false
			}
		}
		if isSettled {
			return candidates
		}
	}
	return numbered(names, slices.Repeat([]bool{true}, len(names)))
}

func numbered(names []string, wanted []bool) []string {
	count := 0
	for _, is := range wanted {
		if is {
			count++
		}
	}
	result, width, n := slices.Clone(names), max(len(strconv.Itoa(count)), 2), 0
	for i, name := range names {
		if wanted[i] {
			n++
			result[i] = fmt.Sprintf("%0*d-%s", width, n, name)
		}
	}
	return result
}
