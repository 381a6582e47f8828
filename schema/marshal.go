package schema

// Each kind of declaration is read and written as the documented data, under its parameters' names.

// MarshalJSON implements json.Marshaler.
func (c Config) MarshalJSON() ([]byte, error) { return encode(c).MarshalJSON() }

// MarshalYAML implements yaml.Marshaler.
func (c Config) MarshalYAML() (any, error) { return encode(c), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (c *Config) UnmarshalJSON(data []byte) error { return fromJSON(data, c) }

// UnmarshalYAML reads from go.yaml.in/yaml/v4.
func (c *Config) UnmarshalYAML(read func(any) error) error { return fromYAML(read, c) }

// MarshalJSON implements json.Marshaler.
func (s Settings) MarshalJSON() ([]byte, error) { return encode(s).MarshalJSON() }

// MarshalYAML implements yaml.Marshaler.
func (s Settings) MarshalYAML() (any, error) { return encode(s), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (s *Settings) UnmarshalJSON(data []byte) error { return fromJSON(data, s) }

// UnmarshalYAML reads from go.yaml.in/yaml/v4.
func (s *Settings) UnmarshalYAML(read func(any) error) error { return fromYAML(read, s) }

// MarshalJSON implements json.Marshaler.
func (s Server) MarshalJSON() ([]byte, error) { return encode(s).MarshalJSON() }

// MarshalYAML implements yaml.Marshaler.
func (s Server) MarshalYAML() (any, error) { return encode(s), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (s *Server) UnmarshalJSON(data []byte) error { return fromJSON(data, s) }

// UnmarshalYAML reads from go.yaml.in/yaml/v4.
func (s *Server) UnmarshalYAML(read func(any) error) error { return fromYAML(read, s) }

// MarshalJSON implements json.Marshaler.
func (l Location) MarshalJSON() ([]byte, error) { return encode(l).MarshalJSON() }

// MarshalYAML implements yaml.Marshaler.
func (l Location) MarshalYAML() (any, error) { return encode(l), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (l *Location) UnmarshalJSON(data []byte) error { return fromJSON(data, l) }

// UnmarshalYAML reads from go.yaml.in/yaml/v4.
func (l *Location) UnmarshalYAML(read func(any) error) error { return fromYAML(read, l) }

// MarshalJSON implements json.Marshaler.
func (u Upstream) MarshalJSON() ([]byte, error) { return encode(u).MarshalJSON() }

// MarshalYAML implements yaml.Marshaler.
func (u Upstream) MarshalYAML() (any, error) { return encode(u), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (u *Upstream) UnmarshalJSON(data []byte) error { return fromJSON(data, u) }

// UnmarshalYAML reads from go.yaml.in/yaml/v4.
func (u *Upstream) UnmarshalYAML(read func(any) error) error { return fromYAML(read, u) }

// MarshalJSON implements json.Marshaler.
func (m Member) MarshalJSON() ([]byte, error) { return encode(m).MarshalJSON() }

// MarshalYAML implements yaml.Marshaler.
func (m Member) MarshalYAML() (any, error) { return encode(m), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (m *Member) UnmarshalJSON(data []byte) error { return fromJSON(data, m) }

// UnmarshalYAML reads from go.yaml.in/yaml/v4.
func (m *Member) UnmarshalYAML(read func(any) error) error { return fromYAML(read, m) }

// MarshalJSON implements json.Marshaler.
func (m Map) MarshalJSON() ([]byte, error) { return encode(m).MarshalJSON() }

// MarshalYAML implements yaml.Marshaler.
func (m Map) MarshalYAML() (any, error) { return encode(m), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (m *Map) UnmarshalJSON(data []byte) error { return fromJSON(data, m) }

// UnmarshalYAML reads from go.yaml.in/yaml/v4.
func (m *Map) UnmarshalYAML(read func(any) error) error { return fromYAML(read, m) }

// MarshalJSON implements json.Marshaler.
func (g Geo) MarshalJSON() ([]byte, error) { return encode(g).MarshalJSON() }

// MarshalYAML implements yaml.Marshaler.
func (g Geo) MarshalYAML() (any, error) { return encode(g), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (g *Geo) UnmarshalJSON(data []byte) error { return fromJSON(data, g) }

// UnmarshalYAML reads from go.yaml.in/yaml/v4.
func (g *Geo) UnmarshalYAML(read func(any) error) error { return fromYAML(read, g) }

// MarshalJSON implements json.Marshaler.
func (s Snippet) MarshalJSON() ([]byte, error) { return encode(s).MarshalJSON() }

// MarshalYAML implements yaml.Marshaler.
func (s Snippet) MarshalYAML() (any, error) { return encode(s), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (s *Snippet) UnmarshalJSON(data []byte) error { return fromJSON(data, s) }

// UnmarshalYAML reads from go.yaml.in/yaml/v4.
func (s *Snippet) UnmarshalYAML(read func(any) error) error { return fromYAML(read, s) }

// MarshalJSON implements json.Marshaler.
func (s StreamHost) MarshalJSON() ([]byte, error) { return encode(s).MarshalJSON() }

// MarshalYAML implements yaml.Marshaler.
func (s StreamHost) MarshalYAML() (any, error) { return encode(s), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (s *StreamHost) UnmarshalJSON(data []byte) error { return fromJSON(data, s) }

// UnmarshalYAML reads from go.yaml.in/yaml/v4.
func (s *StreamHost) UnmarshalYAML(read func(any) error) error { return fromYAML(read, s) }

// MarshalJSON implements json.Marshaler.
func (m MailHost) MarshalJSON() ([]byte, error) { return encode(m).MarshalJSON() }

// MarshalYAML implements yaml.Marshaler.
func (m MailHost) MarshalYAML() (any, error) { return encode(m), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (m *MailHost) UnmarshalJSON(data []byte) error { return fromJSON(data, m) }

// UnmarshalYAML reads from go.yaml.in/yaml/v4.
func (m *MailHost) UnmarshalYAML(read func(any) error) error { return fromYAML(read, m) }
