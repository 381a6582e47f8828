package schema

// A Snippet is a file of nginx text, for other blocks to include.
type Snippet struct {
	declared `kind:"snippet"`

	Title string

	Ensure     Opt[string] `param:"ensure" type:"Enum['absent', 'present']" default:"present" doc:"Whether it is written. With absent, its file is removed."`
	RawContent Opt[string] `param:"raw_content,required" type:"String[1]" nginx:",raw" example:"'etag off;'" doc:"The text of the snippet."`
	Owner      Opt[string] `param:"owner" type:"String" default:"$nginx::global_owner" example:"root" doc:"The user who owns its file."`
	Group      Opt[string] `param:"group" type:"String" default:"$nginx::global_group" example:"root" doc:"The group that owns its file."`
	Mode       Opt[string] `param:"mode" type:"Stdlib::Filemode" default:"$nginx::global_mode" example:"'0640'" doc:"The permissions of its file."`
}
