package schema

// A Snippet is a file of nginx text, for other blocks to include.
type Snippet struct {
	Title string

	// Whether it is written. With absent, its file is removed.
	Ensure Opt[Ensure] `param:"ensure" type:"Enum['absent', 'present']" default:"present"`
	// The text of the snippet.
	// Example: 'etag off;'
	RawContent Opt[string] `param:"raw_content,required" type:"String[1]" nginx:",raw"`
	// The user who owns its file.
	// Example: root
	Owner Opt[string] `param:"owner" type:"String" default:"$nginx::global_owner"`
	// The group that owns its file.
	// Example: root
	Group Opt[string] `param:"group" type:"String" default:"$nginx::global_group"`
	// The permissions of its file.
	// Example: '0640'
	Mode Opt[FileMode] `param:"mode" type:"Stdlib::Filemode" default:"$nginx::global_mode"`
}
