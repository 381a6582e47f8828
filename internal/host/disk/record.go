package disk

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
)

// StateDir is where, within a configuration directory, nginxgen keeps its own files.
const StateDir = ".nginxgen"

// FormatVersion is that of every file in StateDir.
const FormatVersion = 1

// RecordFile is the path of the Record.
const RecordFile = StateDir + "/record.json"

// A Record says what was last written: for each path, the digest of its entry.
type Record struct {
	Version int               `json:"version"`
	Files   map[string]string `json:"files"`
	// Secret lists the files that hold decrypted values.
	Secret []string `json:"secret,omitempty"`
	// Dir is the directory itself. It is given only if a file lies outside it.
	Dir string `json:"dir,omitempty"`
	// Loaded is what a running nginx is taken to have read. It is nil until an apply has set it.
	Loaded *Loaded `json:"loaded,omitempty"`
}

// Loaded identifies all that nginx reads when it starts or reloads.
type Loaded struct {
	// Config is the digest of the directives, and Files has one for each certificate or key.
	Config string            `json:"config"`
	Files  map[string]string `json:"files,omitempty"`
	// Stale are workers that have not read this. While one is at work, a reload is owed.
	Stale []int `json:"stale_workers,omitempty"`
}

// RecordOf returns the record of having written entries.
func (d *Dir) RecordOf(entries map[string]*Entry) Record {
	record := Record{Version: FormatVersion, Files: make(map[string]string, len(entries))}
	for name, e := range entries {
		record.Files[name] = e.Digest()
		if path.IsAbs(name) {
			record.Dir = d.Path
		}
	}
	return record
}

// Equal reports whether two records say the same.
func (r Record) Equal(other Record) bool {
	return maps.Equal(r.Files, other.Files) && slices.Equal(r.Secret, other.Secret) && reflect.DeepEqual(r.Loaded, other.Loaded)
}

const linkDigest = "link:"

// Digest returns what a Record holds for e.
func (e *Entry) Digest() string {
	if e.Link != "" {
		return linkDigest + e.Link
	}
	sum := sha256.Sum256(e.Data)
	return "sha256:" + hex.EncodeToString(sum[:])
}

// hasDigest reports whether the entry at name is as it was recorded. A link may
// spell its target in another way.
func (d *Dir) hasDigest(name string, e *Entry, digest string) bool {
	if target, isLink := strings.CutPrefix(digest, linkDigest); isLink {
		return d.Same(name, e, &Entry{Link: target})
	}
	return e != nil && e.Digest() == digest
}

// Record returns what nginxgen last wrote to the directory, which may be nothing.
func (d *Dir) Record() (Record, error) {
	record := Record{Version: FormatVersion}
	_, err := d.Load(RecordFile, &record)
	if record.Dir != d.Path { // a copy of a tree has no say over files elsewhere
		maps.DeleteFunc(record.Files, func(name, _ string) bool { return path.IsAbs(name) })
	}
	return record, err
}

// Load reads one of the files in StateDir, and reports whether it exists.
func (d *Dir) Load(name string, into any) (bool, error) {
	e, err := d.Read(name)
	if e == nil || err != nil {
		return false, err
	}
	var header struct{ Version int }
	switch err = json.Unmarshal(e.Data, &header); {
	case err == nil && header.Version > FormatVersion:
		return false, fmt.Errorf("cannot read %s: it has format version %d, and this nginxgen reads version %d", d.Abs(name), header.Version, FormatVersion)
	case err == nil && header.Version != FormatVersion:
		err = errors.New("it has no format version")
	case err == nil:
		err = json.Unmarshal(e.Data, into)
	}
	if err != nil {
		return false, fmt.Errorf("cannot read %s, which is damaged: %w\nRemove it, and run apply again. %s", d.Abs(name), err, costOfLosing(name))
	}
	return true, nil
}

// costOfLosing says what becomes of a directory without one of the files in StateDir.
func costOfLosing(name string) string {
	if name == RecordFile {
		return "Every file then counts as foreign: one that is replaced is copied first, and one that is no longer declared stays."
	}
	return "That change can then not be taken back, so read what plan shows first."
}

// Store writes one of the files in StateDir.
func (d *Dir) Store(name string, state any) error {
	data, err := json.MarshalIndent(state, "", "  ")
	if err != nil {
		return err
	}
	e := &Entry{Data: append(data, '\n'), Mode: 0o600} // it may hold secrets
	if name == RecordFile {
		e.Mode = 0o644
	}
	return d.Put(name, e)
}

// Keep copies a file that is about to be lost into StateDir, and returns where.
// The copy is named after its contents, so it never replaces another.
func (d *Dir) Keep(name string, e *Entry) (string, error) {
	kept := Entry{Data: e.Data, Mode: 0o600} // its directory may have been what guarded it
	if e.Link != "" {
		kept.Data = []byte("-> " + e.Link + "\n")
	}
	const digits = 12
	where := path.Join(StateDir, "kept", name) + "." + kept.Digest()[len("sha256:"):][:digits]
	return where, d.Put(where, &kept)
}
