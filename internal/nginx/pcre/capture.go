package pcre

import "strconv"

// CanCapture reports whether the capture with that number or name has a part
// that matches c. It takes no account of lookarounds that may rule c out, and is
// false if there is no such capture or the pattern cannot be read.
func CanCapture(pattern, group string, c byte) bool {
	t, err := parse(pattern, false)
	if err != nil || group == "" {
		return false
	}
	visited := map[int]bool{} // references may form a cycle
	var holds func(*node) bool
	holds = func(n *node) bool {
		if n.op == opReference && !visited[n.number] {
			visited[n.number] = true
			return t.captures[n.number-1].consumes(holds)
		}
		return n.op == opByte && n.set.has(c)
	}
	if group == "0" {
		return t.root.consumes(holds)
	}
	for _, capture := range t.captures {
		if capture.name == group || strconv.Itoa(capture.number) == group {
			return capture.consumes(holds)
		}
	}
	return false
}
