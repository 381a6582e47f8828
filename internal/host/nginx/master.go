package nginx

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

// A Master is the master process of a running nginx.
type Master struct {
	PID int
	// ConfFile is the file that it runs on, or "" if that cannot be told.
	ConfFile string
	// ConfStart is how the path of that file starts, if the title ends in the middle of it.
	ConfStart string
	// Prefix, Globals and Log are what it was given with -p, -g and -e, or "".
	Prefix, Globals, Log string
}

const masterTitle = "nginx: master process"

// Masters returns every master that can be seen, the newest last.
func Masters(ctx context.Context, build Build) (masters []*Master) {
	all := processes(ctx)
	slices.SortFunc(all, func(a, b process) int { return a.pid - b.pid })
	for _, p := range all {
		// A worker has its master's title until it has started.
		if strings.HasPrefix(p.title, masterTitle) && !slices.ContainsFunc(all, func(parent process) bool {
			return parent.pid == p.parent && parent.title == p.title && !hasWorkers(all, p.pid)
		}) {
			masters = append(masters, masterOf(p, build))
		}
	}
	return masters
}

func hasWorkers(all []process, pid int) bool {
	return slices.ContainsFunc(all, func(p process) bool { return p.parent == pid })
}

// masterOf reads a master's command line from its title, where spaces alone part the arguments.
func masterOf(p process, build Build) *Master {
	options := map[byte]string{}
	flags := regexp.MustCompile(` -[qtT]*[cpge]| -q\b`).FindAllStringIndex(p.title, -1)
	for i, flag := range flags {
		end := len(p.title)
		if i+1 < len(flags) {
			end = flags[i+1][0]
		}
		options[p.title[flag[1]-1]] = strings.TrimSpace(p.title[flag[1]:end])
	}
	var confStart string
	if p.isCut && len(flags) > 0 {
		last := p.title[flags[len(flags)-1][1]-1]
		if last == 'c' && filepath.IsAbs(options[last]) {
			confStart = options[last]
		}
		delete(options, last)
	}
	m := &Master{PID: p.pid, Prefix: options['p'], Log: options['e'], ConfStart: confStart}
	if strings.HasSuffix(options['g'], ";") { // or else the title was cut short
		m.Globals = options['g']
	}
	if m.Prefix != "" && !filepath.IsAbs(m.Prefix) {
		workDir, err := os.Readlink(fmt.Sprintf("/proc/%d/cwd", p.pid))
		if err != nil {
			return &Master{PID: p.pid, Globals: m.Globals}
		}
		m.Prefix = filepath.Join(workDir, m.Prefix)
	}
	if p.isCut && options['c'] == "" {
		return m
	}
	if file := cmp.Or(options['c'], build.Options["conf-path"]); filepath.IsAbs(file) {
		m.ConfFile = file
	} else if prefix := cmp.Or(m.Prefix, build.Options["prefix"]); prefix != "" && len(build.Options) > 0 {
		m.ConfFile = filepath.Join(prefix, cmp.Or(file, "conf/nginx.conf"))
	}
	return m
}

// RunsOn reports whether the master's configuration is the given file.
func (m *Master) RunsOn(file string) bool {
	if m.ConfFile == "" {
		return false
	}
	// A master in a container has its own files under the same paths.
	theirs := fmt.Sprintf("/proc/%d/root", m.PID)
	if own, err := os.Stat(theirs); err != nil || isRoot(own) {
		theirs = ""
	}
	theirs += m.ConfFile
	// Directories are compared too, since each apply replaces the file itself.
	return sameFile(theirs, file) || filepath.Base(theirs) == filepath.Base(file) && sameFile(filepath.Dir(theirs), filepath.Dir(file))
}

func isRoot(dir fs.FileInfo) bool {
	root, err := os.Stat("/")
	return err == nil && os.SameFile(root, dir)
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, _ := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// Signal asks the master to reload.
func (m *Master) Signal() error {
	p, err := os.FindProcess(m.PID)
	if err != nil {
		return err
	}
	return p.Signal(syscall.SIGHUP)
}

// Workers returns those that take new connections. A nil master has none.
func (m *Master) Workers(ctx context.Context) (pids []int) {
	for _, p := range processes(ctx) {
		if m != nil && p.parent == m.PID && strings.HasPrefix(p.title, "nginx: worker") && !strings.Contains(p.title, "shutting down") {
			pids = append(pids, p.pid)
		}
	}
	slices.Sort(pids)
	return pids
}

func (m *Master) isStartingWorkers(ctx context.Context) bool {
	return slices.ContainsFunc(processes(ctx), func(p process) bool { return p.parent == m.PID && strings.HasPrefix(p.title, masterTitle) })
}
