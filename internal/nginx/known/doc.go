// Package known holds what nginx knows: its directives, its variables and the
// syntax of its values.
//
// The program in gen derives directives.tsv and variables.tsv from nginx's
// source. modules.tsv, which names what other modules add, is edited directly.
// Each table is parsed on first use.
package known
