package ptype

import (
	"regexp"
	"sync"
)

// An alias is a named type of the nginx module or of stdlib: a definition in
// Puppet's words, or else a pattern in Go's.
type alias struct {
	definition, pattern string
	meaning, example    string
	exact               bool
}

func knownAlias(name string) alias {
	const (
		label = `\w([\w-]*\w)?`
		octet = `(25[0-5]|2[0-4]\d|1?\d?\d)`
	)
	switch name {
	case "Stdlib::Absolutepath":
		return alias{pattern: `^(/|[a-zA-Z]:[\\/]|\\\\)[^\n]*$`, meaning: "an absolute path", example: "/srv/www"}
	case "Stdlib::Unixpath":
		return alias{pattern: `^/[^\n]*$`, meaning: "an absolute path", example: "/srv/www"}
	case "Stdlib::Filemode":
		return alias{pattern: `^([0-7]{1,4}|([ugoa]*([-+=][rwxXst]*)+,?)+)$`, meaning: "a file mode", example: "'0644'"}
	case "Stdlib::Port":
		return alias{definition: "Integer[0, 65535]", meaning: "a port from 0 to 65535", example: "8080"}
	case "Stdlib::Fqdn":
		return alias{pattern: `^(` + label + `\.)*` + label + `$`, meaning: "a host name", example: "app.example.com"}
	case "Stdlib::IP::Address::V4":
		return alias{pattern: `^(` + octet + `\.){3}` + octet + `(/[\d.]+)?$`, meaning: "an IPv4 address", example: "192.0.2.1"}
	case "Stdlib::IP::Address::V6":
		return alias{pattern: `^(([\da-fA-F]{1,4}:){6}[\da-fA-F:.]+|[\da-fA-F:]*::[\da-fA-F:.]*)(/\d+)?$`, meaning: "an IPv6 address", example: "'2001:db8::1'"}
	case "Stdlib::IP::Address":
		return alias{definition: "Variant[Stdlib::IP::Address::V4, Stdlib::IP::Address::V6]", meaning: "an IP address", example: "192.0.2.1"}
	case "Stdlib::Host":
		return alias{definition: "Variant[Stdlib::Fqdn, Stdlib::IP::Address]", meaning: "a host name or an IP address", example: "192.0.2.1"}
	case "Stdlib::HTTPUrl":
		return alias{pattern: `^[hH][tT][tT][pP][sS]?://`, meaning: "an http or https URL", example: "https://example.com/"}
	case "Stdlib::HTTPSUrl":
		return alias{pattern: `^[hH][tT][tT][pP][sS]://`, meaning: "an https URL", example: "https://example.com/"}
	case "Stdlib::Port::Privileged":
		return alias{definition: "Integer[1, 1023]"}
	case "Stdlib::Port::Unprivileged":
		return alias{definition: "Integer[1024, 65535]"}
	case "Stdlib::Ensure::Service":
		return alias{definition: "Enum['running', 'stopped']"}

	case "Nginx::Directives":
		return alias{definition: "Variant[Nginx::DirectiveLine, Nginx::DirectiveHash, Nginx::DirectiveArray]"}
	case "Nginx::DirectiveArray":
		return alias{
			definition: "Array[Optional[Variant[Nginx::DirectiveLine, Nginx::DirectivePair, Nginx::DirectiveHash, Nginx::DirectiveBlock]]]",
			meaning:    "an array of lines, pairs, hashes or blocks", example: "['expires 1h', [deny, all]]",
		}
	case "Nginx::DirectiveLine":
		return alias{definition: "String", exact: true, meaning: "nginx text", example: "'location /a { return 404; }'"}
	case "Nginx::DirectivePair":
		return alias{definition: "Array", exact: true, meaning: "a name and its arguments", example: "[deny, all]"}
	case "Nginx::DirectiveHash":
		return alias{definition: "Hash", meaning: "a hash of directives", example: "{expires: 1h, allow: [192.0.2.1, 192.0.2.2]}"}
	case "Nginx::DirectiveBlock":
		return alias{definition: "Struct[{'block' => String, 'body' => Data}]", meaning: "a block as data", example: "{block: 'if ($arg_a)', body: {return: 403}}"}
	case "Nginx::Size":
		return alias{pattern: `^\d+[kKmMgG]?$`, meaning: "a size in bytes, k, m or g", example: "64m"}
	case "Nginx::Time":
		return alias{pattern: `^(\d+(ms|[yMwdhms]) *)*\d+(ms|[yMwdhms])? *$`, meaning: "a time in ms, s, m, h, d, w, M or y", example: "30s"}
	case "Nginx::Socket":
		return alias{pattern: `^unix:/[^\n]+$`, meaning: "a socket", example: "unix:/run/app.sock"}
	case "Nginx::DebugConnection":
		return alias{definition: "Variant[Stdlib::Host, Enum['unix:']]"}
	case "Nginx::ErrorLogSeverity":
		return alias{definition: "Enum['debug', 'info', 'notice', 'warn', 'error', 'crit', 'alert', 'emerg']"}
	case "Nginx::GzipProxied":
		return alias{definition: "Enum['off', 'expired', 'no-cache', 'no-store', 'private', 'no_last_modified', 'no_etag', 'auth', 'any']"}
	case "Nginx::LogFormat":
		return alias{definition: "Variant[String[1], Struct[{Optional['escape'] => Enum['default', 'json', 'none'], 'format' => String[1]}]]"}
	case "Nginx::Package_source":
		return alias{definition: "Enum['nginx', 'nginx-stable', 'nginx-mainline', 'passenger']"}
	case "Nginx::StringMappings":
		return alias{definition: "Variant[Array[Struct[{'key' => String[1], 'value' => String}]], Hash[String[1], String]]"}
	case "Nginx::UpstreamDefaults", "Nginx::UpstreamMembers", "Nginx::UpstreamMemberDefaults":
		return alias{definition: "Hash"} // their keys are checked as parameters
	case "Nginx::UpstreamLeastTime":
		return alias{definition: "Enum['header', 'header inflight', 'connect', 'connect inflight', 'first_byte', 'first_byte inflight', 'last_byte', 'last_byte inflight']"}
	case "Nginx::UpstreamMemberServer":
		return alias{definition: "Variant[Stdlib::Host, Nginx::Socket]"}
	case "Nginx::UpstreamZone":
		return alias{pattern: `^[-\w.]* \d+[kKmM]$`, meaning: "a name and a size", example: "app 64k"}
	case "Nginx::UpstreamStickyZone":
		return alias{pattern: `^[-\w.]*:\d+[kKmM]$`, meaning: "a name and a size", example: "sessions:1m"}
	case "Nginx::UpstreamSticky":
		return alias{definition: `Struct[{
			'cookie' => Optional[Struct[{'name' => String, 'expires' => Optional[Variant[Nginx::Time, Enum['max']]],
				'domain' => Optional[String], 'httponly' => Optional[Boolean], 'secure' => Optional[Boolean], 'path' => Optional[String]}]],
			'route' => Optional[String],
			'learn' => Optional[Struct[{'create' => String, 'lookup' => String, 'zone' => Nginx::UpstreamStickyZone,
				'timeout' => Optional[Nginx::Time], 'header' => Optional[Boolean], 'sync' => Optional[Boolean]}]]}]`}
	}
	return alias{}
}

// patternType compiles its pattern on first use, since most runs need few.
func (a alias) patternType() *Type {
	re := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(a.pattern) })
	return &Type{Base: Pattern, Choices: []string{a.pattern}, Max: Unbounded, matches: func(text string) bool { return re().MatchString(text) }}
}
