package route

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

// normalize decodes a path, and resolves its dots and, if asked, its doubled
// slashes. It reports whether nginx accepts the path.
func normalize(path string, mergeSlashes bool) (string, bool) {
	decoded, err := url.PathUnescape(path)
	if err != nil || strings.Contains(decoded, "\x00") {
		return "", false
	}
	var kept []string
	segments := strings.Split(decoded, "/")[1:]
	for i, segment := range segments {
		switch {
		case segment == ".." && len(kept) == 0:
			return "", false
		case segment == "..":
			kept = kept[:len(kept)-1]
		case segment != "." && (segment != "" || !mergeSlashes):
			kept = append(kept, segment)
			continue
		}
		if i == len(segments)-1 {
			kept = append(kept, "") // the path ends in a slash
		}
	}
	return "/" + strings.Join(kept, "/"), true
}

// escape encodes what nginx does when it builds a URI from a decoded path. more
// are further characters to encode.
func escape(path, more string) string {
	return escapeIf(path, func(c byte) bool {
		return isUnsendable(c) || c > 0x7f || strings.IndexByte("%\"<>\\^`{|}"+more, c) >= 0
	})
}

// isUnsendable reports whether a byte can be in a path only as an escape.
func isUnsendable(c byte) bool { return c <= ' ' || c == 0x7f || c == '#' || c == '?' }

func escapeIf(path string, needsEscape func(byte) bool) string {
	var out strings.Builder
	for _, c := range []byte(path) {
		if needsEscape(c) {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

// unescapeRedirect decodes the target of a rewrite that redirects. nginx decodes
// only the characters from & to ~, stops at the query, and drops a stray %.
func unescapeRedirect(target string) string {
	var out []byte
	for i := 0; i < len(target); i++ {
		c := target[i]
		if c == '%' {
			digits := target[i+1 : min(i+3, len(target))]
			code, err := strconv.ParseUint(digits, 16, 8)
			switch {
			case digits != "" && !strings.Contains("0123456789abcdefABCDEF", digits[:1]):
				out, i = append(out, digits[0]), i+1
				continue
			case err != nil || len(digits) < 2:
				i += len(digits)
				continue
			case '%' < code && code < 0x7f:
				c, i = byte(code), i+2
			}
		}
		out = append(out, c)
		if c == '?' {
			return string(out) + target[i+1:]
		}
	}
	return string(out)
}

func withQuery(path, query string) string {
	if query == "" {
		return path
	}
	return path + "?" + query
}
