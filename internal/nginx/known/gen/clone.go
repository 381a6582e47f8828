package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"strings"
)

// A release is one tagged version of nginx.
type release struct {
	version string
	sources []*source
}

// readReleases returns every release from 1.0.0 on, in order of version.
func readReleases(clone string) ([]release, error) {
	tags, err := git(clone, "", "tag", "--list", "--sort=version:refname", "release-[1-9]*")
	if err != nil {
		return nil, err
	}
	var releases []release
	byBlob := map[string]*source{} // most files are the same from one release to the next
	for tag := range strings.FieldsSeq(string(tags)) {
		sources, err := readSources(clone, tag, byBlob)
		if err != nil {
			return nil, err
		}
		releases = append(releases, release{strings.TrimPrefix(tag, "release-"), sources})
	}
	if len(releases) == 0 {
		return nil, fmt.Errorf("%s has no release tags", clone)
	}
	return releases, nil
}

// readSources returns the C files of a tag, and adds the new ones to byBlob.
func readSources(clone, tag string, byBlob map[string]*source) ([]*source, error) {
	tree, err := git(clone, "", "ls-tree", "-r", "--format=%(objectname) %(path)", tag, "src")
	if err != nil {
		return nil, err
	}
	var sources []*source
	var unread []string
	for line := range strings.Lines(string(tree)) {
		blob, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		if !builtOnUnix(file) {
			continue
		}
		if byBlob[blob] == nil {
			byBlob[blob] = new(source)
			unread = append(unread, blob)
		}
		sources = append(sources, byBlob[blob])
	}
	texts, err := readBlobs(clone, unread)
	if err != nil {
		return nil, err
	}
	for i, blob := range unread {
		*byBlob[blob] = parseSource(texts[i])
	}
	return sources, nil
}

// builtOnUnix leaves out Windows code and drafts that no configure option builds.
func builtOnUnix(file string) bool {
	for _, part := range []string{"win32", "iocp", "mysql", "ngx_http_status_module"} {
		if strings.Contains(file, part) {
			return false
		}
	}
	return path.Ext(file) == ".c"
}

func readBlobs(clone string, blobs []string) ([]string, error) {
	out, err := git(clone, strings.Join(blobs, "\n"), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	batch := bufio.NewReader(bytes.NewReader(out))
	texts := make([]string, len(blobs))
	for i, blob := range blobs {
		var size int
		if _, err := fmt.Fscanln(batch, &size); err != nil {
			return nil, fmt.Errorf("size of blob %s: %w", blob, err)
		}
		text := make([]byte, size+len("\n"))
		if _, err := io.ReadFull(batch, text); err != nil {
			return nil, fmt.Errorf("blob %s: %w", blob, err)
		}
		texts[i] = string(text)
	}
	return texts, nil
}

func git(clone, stdin string, args ...string) ([]byte, error) {
	cmd := exec.Command("git", append([]string{"-C", clone}, args...)...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("git %s: %w", args[0], err)
	}
	return out, nil
}
