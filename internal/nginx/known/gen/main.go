// Gen writes directives.tsv and variables.tsv from the release tags of a clone
// of nginx. Run it from the root of the repository:
//
//	go run ./internal/nginx/known/gen PATH-TO-NGINX-CLONE
package main

import (
	"fmt"
	"os"
	"path/filepath"
)

const outputDir = "internal/nginx/known"

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/nginx/known/gen PATH-TO-NGINX-CLONE")
		os.Exit(64)
	}
	if err := generate(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "gen:", err)
		os.Exit(1)
	}
}

func generate(dir string) error {
	releases, err := readReleases(dir)
	if err != nil {
		return err
	}
	directives, err := directivesTable(releases)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(outputDir, "directives.tsv"), []byte(directives), 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(outputDir, "variables.tsv"), []byte(variablesTable(releases)), 0o644)
}
