package reports

import (
	"cmp"
	"encoding/json"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
	"github.com/nginxgen/nginxgen/internal/manual"
)

// SARIF returns diagnostics as a log in SARIF 2.1.0, for code review. version is that of the tool.
// Such a log must place each result, so one that has no file is put in the file that fallback names.
func SARIF(list diag.List, version, fallback string) ([]byte, error) {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "nginxgen", Version: version, Rules: []sarifRule{}}
	for _, code := range manual.Codes() {
		if slices.ContainsFunc(list, func(d diag.Diagnostic) bool { return d.Code == code.Code }) {
			run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{code.Code, messageOf(code.Reason)})
		}
	}
	for _, d := range list {
		run.Results = append(run.Results, resultOf(d, fallback))
	}
	text, err := json.MarshalIndent(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}, "", "  ")
	return append(text, '\n'), err
}

type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID          diag.Code    `json:"id"`
		Description sarifMessage `json:"shortDescription"`
	}
	sarifResult struct {
		Rule      diag.Code       `json:"ruleId"`
		Level     diag.Severity   `json:"level"`
		Message   sarifMessage    `json:"message"`
		Locations []sarifLocation `json:"locations"`
		Related   []sarifLocation `json:"relatedLocations,omitempty"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
	sarifLocation struct {
		ID       int          `json:"id,omitzero"`
		Message  sarifMessage `json:"message,omitzero"`
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region,omitzero"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine,omitzero"`
		EndColumn   int `json:"endColumn,omitzero"`
	}
)

func resultOf(d diag.Diagnostic, fallback string) sarifResult {
	text := strings.TrimSpace(d.Message + "\n" + d.Hint)
	if len(d.Hosts) > 0 {
		text += "\nHosts: " + strings.Join(d.Hosts, ", ")
	}
	d.File = cmp.Or(d.File, fallback)
	result := sarifResult{Rule: d.Code, Level: d.Severity, Message: messageOf(text), Locations: []sarifLocation{locationOf(d.Range)}}
	for i, note := range d.Notes {
		location := locationOf(diag.Range{Position: note.Position})
		location.ID, location.Message = i+1, messageOf(note.Message)
		result.Related = append(result.Related, location)
	}
	return result
}

// messageOf keeps the user's text from being read as a link, as a placeholder such as {0}, or backwards.
func messageOf(text string) sarifMessage {
	lines := strings.Split(strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}").Replace(text), "\n")
	for i, line := range lines {
		lines[i] = phrasing.Line(line)
	}
	return sarifMessage{strings.Join(lines, "\n")}
}

func locationOf(at diag.Range) (location sarifLocation) {
	uri := url.URL{Path: filepath.ToSlash(at.File)}
	if filepath.IsAbs(at.File) {
		uri.Scheme = "file"
	}
	location.Physical.Artifact.URI = uri.String()
	if at.Line > 0 {
		location.Physical.Region = sarifRegion{at.Line, max(at.Column, 1), at.EndLine, at.EndColumn}
	}
	return location
}
