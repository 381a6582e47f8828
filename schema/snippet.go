package schema

// A Snippet is a file of nginx text, for other blocks to include.
type Snippet struct {
	declared `kind:"snippet"`

	Title string

	// Whether it is written. With absent, its file is removed.
	Ensure Opt[string] `param:"ensure" type:"Enum['absent', 'present']" default:"present" json:",omitzero"`
	// The text of the snippet.
	// Example: 'etag off;'
	RawContent Opt[string] `param:"raw_content,required" type:"String[1]" nginx:",raw" json:",omitzero"`
	// The user who owns its file.
	// Example: root
	Owner Opt[string] `param:"owner" type:"String" default:"$nginx::global_owner" json:",omitzero"`
	// The group that owns its file.
	// Example: root
	Group Opt[string] `param:"group" type:"String" default:"$nginx::global_group" json:",omitzero"`
	// The permissions of its file.
	// Example: '0640'
	Mode Opt[string] `param:"mode" type:"Stdlib::Filemode" default:"$nginx::global_mode" json:",omitzero"`
}
