package main

import (
	"regexp"
	"strings"
)

// A source holds what one C file says about the configuration language.
type source struct {
	commands  []command
	variables []variable
	choices   map[string][]string // enum and bitmask tables, by C name
	setters   map[string]setter   // by C name
}

// A command is one element of an ngx_command_t table.
type command struct {
	name   string
	flags  []string
	setter string
	post   string // for an enum or a bitmask, the C name of its table
}

// A variable's name ends in "*" if it stands for all names with that prefix.
type variable struct {
	protocol, name string
	// fixed is set if no configuration may define the name, in any usual build.
	fixed bool
}

var (
	comment         = regexp.MustCompile(`(?s)/\*.*?\*/`)
	tableHead       = regexp.MustCompile(`^(?:static )?(\w+)\s+(\w+)\[\]\s*=\s*\{`)
	tableElement    = regexp.MustCompile(`\{\s*ngx_string\("([^"]+)"\)\s*,([^{}]*)\}`)
	variableType    = regexp.MustCompile(`^ngx_(http|stream)_(?:variable|log_var)_t$`)
	usualVariables  = regexp.MustCompile(`^ngx_(?:http|stream)_(?:core|upstream|proxy|fastcgi)_var(?:iable)?s$`)
	setterHead      = regexp.MustCompile(`^(\w+)\(ngx_conf_t \*cf,\s+ngx_command_t \*\w+,\s+void \*\w+\)\s*\{`)
	addVariableCall = regexp.MustCompile(`ngx_(http|stream)_add_variable\(cf, &(ngx_\w+),`)
)

// parseSource leans on nginx's strict style: a definition starts in the first
// column, and ends with a brace in the first column.
func parseSource(text string) source {
	text = withoutDirectives(text)
	src := source{choices: map[string][]string{}, setters: map[string]setter{}}
	for rest := text; rest != ""; _, rest, _ = strings.Cut(rest, "\n") {
		if !strings.HasPrefix(rest, "ngx_") && !strings.HasPrefix(rest, "static ngx_") {
			continue
		}
		definition, _, _ := strings.Cut(rest, "\n}")
		if head := tableHead.FindStringSubmatch(definition); head != nil {
			src.addTable(head[1], head[2], comment.ReplaceAllString(definition, ""))
		} else if head := setterHead.FindStringSubmatch(definition); head != nil {
			src.setters[head[1]] = parseSetter(definition)
		}
	}
	src.addLoneVariables(text)
	return src
}

// withoutDirectives drops preprocessor lines and what "#if 0" disables. The
// branches of every other condition stay, since some build has each of them.
func withoutDirectives(text string) string {
	var kept strings.Builder
	disabled := 0 // depth of conditions within "#if 0"
	for line := range strings.Lines(text) {
		switch {
		case line[0] != '#':
			if disabled == 0 {
				kept.WriteString(line)
			}
		case strings.HasPrefix(line, "#if 0"), disabled > 0 && strings.HasPrefix(line, "#if"):
			disabled++
		case disabled > 0 && strings.HasPrefix(line, "#endif"), disabled == 1 && strings.HasPrefix(line, "#el"):
			disabled--
		}
	}
	return kept.String()
}

func (src *source) addTable(cType, cName, definition string) {
	variables := variableType.FindStringSubmatch(cType)
	for _, element := range tableElement.FindAllStringSubmatch(definition, -1) {
		name := element[1]
		fields := strings.Join(strings.Fields(element[2]), "")
		switch {
		case cType == "ngx_command_t":
			src.commands = append(src.commands, parseCommand(name, fields))
		case cType == "ngx_conf_enum_t", cType == "ngx_conf_bitmask_t":
			src.choices[cName] = append(src.choices[cName], name)
		case variables != nil:
			if strings.Contains(fields, "_VAR_PREFIX") {
				name += "*"
			}
			fixed := usualVariables.MatchString(cName) && !strings.Contains(fields, "_VAR_PREFIX") && !strings.Contains(fields, "_VAR_CHANGEABLE")
			src.variables = append(src.variables, variable{variables[1], name, fixed})
		}
	}
}

func parseCommand(name, fields string) command {
	flags, rest, _ := strings.Cut(fields, ",")
	setter, _, _ := strings.Cut(rest, ",")
	post := rest[strings.LastIndex(rest, ",")+1:]
	return command{name, strings.Split(flags, "|"), setter, strings.TrimPrefix(post, "&")}
}

// addLoneVariables finds those that a module adds one by one, without a table.
func (src *source) addLoneVariables(text string) {
	for _, call := range addVariableCall.FindAllStringSubmatch(text, -1) {
		definition := regexp.MustCompile(call[2] + `\s*=\s*ngx_string\("(\w+)"\)`)
		if name := definition.FindStringSubmatch(text); name != nil {
			src.variables = append(src.variables, variable{protocol: call[1], name: name[1]})
		}
	}
}
