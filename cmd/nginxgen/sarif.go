package main

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/manual"
)

// An object is a piece of SARIF 2.1.0, whose shape is too deep to be worth types.
type object = map[string]any

func sarifOf(list diag.List) object {
	rules, results := []object{}, []object{}
	for _, code := range manual.Codes() {
		if slices.ContainsFunc(list, func(d diag.Diagnostic) bool { return d.Code == code.Code }) {
			rules = append(rules, object{"id": code.Code, "shortDescription": sarifMessage(code.Reason)})
		}
	}
	for _, d := range list {
		text := strings.TrimSpace(d.Message + "\n" + d.Hint)
		if len(d.Hosts) > 0 {
			text += "\nHosts: " + strings.Join(d.Hosts, ", ")
		}
		result := object{"ruleId": d.Code, "level": d.Severity, "message": sarifMessage(text)}
		if d.File != "" {
			result["locations"] = []object{sarifLocation(d.Position)}
		}
		var related []object
		for i, note := range d.Notes {
			location := sarifLocation(note.Position)
			location["id"], location["message"] = i, sarifMessage(note.Message)
			related = append(related, location)
		}
		if related != nil {
			result["relatedLocations"] = related
		}
		results = append(results, result)
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "nginxgen", "version": version(), "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	}
}

// sarifMessage keeps the user's text from being read as a link, or as a placeholder such as {0}.
func sarifMessage(text string) object {
	return object{"text": strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}").Replace(text)}
}

func sarifLocation(p diag.Position) object {
	uri := url.URL{Path: filepath.ToSlash(p.File)}
	if filepath.IsAbs(p.File) {
		uri.Scheme = "file"
	}
	physical := object{"artifactLocation": object{"uri": uri.String()}}
	if p.Line > 0 {
		physical["region"] = object{"startLine": p.Line, "startColumn": max(p.Column, 1)}
	}
	return object{"physicalLocation": physical}
}
