package erb_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/erb"
	"github.com/nginxgen/nginxgen/source"
)

// A scope has a few variables, and its every function joins its name and its arguments.
type scope struct{ stepsLeft int }

func (*scope) Variable(name string, pos source.Pos) (*value.Value, bool) {
	text := func(s string) *value.Value { return value.NewString(s, pos) }
	unknown := value.NewUnknown(value.Problem{Code: report.MissingFact, Pos: source.Pos{Line: 99}, Message: report.Textf("no facts")})
	switch name {
	case "name":
		return text("shop"), true
	case "ports":
		return value.NewArray([]*value.Value{value.NewInt(80, pos), value.NewInt(443, pos)}, pos), true
	case "headers":
		return value.NewHash([]value.Entry{{Key: text("b"), Value: text("1")}, {Key: text("a"), Value: text("2")}}, pos), true
	case "password":
		return &value.Value{Kind: value.String, Text: "sesame", Taint: &value.Taint{Secret: true, Sensitive: true}}, true
	case "unknown":
		return unknown, true
	case "partly":
		return value.NewArray([]*value.Value{text("known"), unknown}, pos), true
	}
	return &value.Value{Pos: pos}, false
}

func (*scope) Missing(_, _ *value.Value, _ source.Pos) *value.Value { return nil }

func (*scope) Call(name string, args []*value.Value, pos source.Pos) *value.Value {
	return value.NewString(name+":"+strings.Join(value.NewArray(args, pos).Texts(), ","), pos)
}

func (s *scope) Spend(steps int, pos source.Pos) *value.Value {
	s.stepsLeft -= steps
	if s.stepsLeft < 0 {
		return value.NewUnknown(value.Problem{Code: report.Limit, Pos: pos, Message: report.Textf("too many steps")})
	}
	return nil
}

// runWithin returns a template's text, or else an unknown value.
func runWithin(steps int, template string) *value.Value {
	var out value.Output
	if unknown := erb.Parse(template, source.Pos{Line: 1}).Run(&scope{steps}, &out); unknown != nil {
		return unknown
	}
	return out.Value(source.Pos{})
}

func run(template string) *value.Value { return runWithin(limit.Steps, template) }

func assertGives(t *testing.T, want, template string) {
	t.Helper()
	if got := run(template); assert.Nil(t, got.Problem(), template) {
		assert.Equal(t, want, got.Text, template)
	}
}

func TestTags(t *testing.T) {
	for _, test := range []struct{ template, want string }{
		{"a<% 1 %>b<%= 2 %>c<%# 3 %>d", "ab2cd"},
		{`<%% a %> <%= "%%>" %>`, "<% a %> %>"},
		{"a\n  <% 1 %>\nb", "a\n  \nb"},
		{"a\n  <%- 1 -%>\nb", "a\nb"},
		{"a  <%- 1 -%>  \nb", "a    \nb"},
		{"<% if true -%>\r\na\r\n<% end -%>\r\n", "a\r\n"},
		{"<% # note -%>\na", "a"},
		{"<%= @ports\n  .reverse\n  .join ' ' %>", "443 80"},
		{"<% @headers.sort.each do |k, v| -%>\n<%= k %> <%= v %>;\n<% end -%>\n", "a 2;\nb 1;\n"},
		{"<% for port in @ports do %><%= port %> <% end %><%= port %>", "80 443 443"},
	} {
		assertGives(t, test.want, test.template)
	}
}

// examples returns the lines of testdata/examples.rb that are Ruby, each with its text.
func examples(t testing.TB) map[string]string {
	t.Helper()
	data, err := os.ReadFile("testdata/examples.rb")
	require.NoError(t, err)
	texts := map[string]string{}
	for line := range strings.SplitSeq(string(data), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		code, text, found := strings.Cut(line, " #=> ")
		require.True(t, found, line)
		texts["<%= "+code+" %>"] = text
	}
	return texts
}

func TestExamples(t *testing.T) {
	for template, want := range examples(t) {
		assertGives(t, want, template)
	}
}

func TestEveryMethodHasAnExample(t *testing.T) {
	var all strings.Builder
	for template := range examples(t) {
		all.WriteString(template)
	}
	for _, name := range erb.MethodNames() {
		assert.True(t, strings.Contains(all.String(), "."+name), name)
	}
}

func TestWhatIsBeyondTheSubsetIsUnknownAtItsLine(t *testing.T) {
	for _, test := range []struct{ lastLine, message string }{
		{"<%= 1", "a tag that is never closed"},
		{"<%= 'a %>", "a quote that is never closed"},
		{"<% if true %>", "may lack an end"},
		{"<% # note %>", "a # comment that runs on"},
		{"<%= 1 # note %>", "a comment within"},
		{"<% def f; end %>", `"def" here`},
		{"<%= `ls` %>", "the character '`'"},
		{`<%= "\e" %>`, `the escape \e`},
		{"<%= 1e6 %>", "the number 1e6"},
		{"<%= @ports.size -1 %>", `"-" here`},
		{"<%= File.read('a') %>", "read on the class File"},
		{"<%= system('ls') %>", "the function system"},
		{"<%= scope.to_hash %>", "scope.to_hash"},
		{"<%= @nothing.each { } %>", "each on NilClass"},
		{"<%= @name + 1 %>", "+ on String"},
		{"<%= '%2000000d' % 1 %>", "% on String"},
		{"<%= 1 < 'a' %>", "a comparison of Integer with String"},
		{"<%= 3.times %>", "times on Integer"},
		{"<%= (1..2).each { } %>", "a range or an enumerator"},
		{"<%= %w[a b].sort_by(&:size) %>", "two items tie"},
		{"<%= 'a'.sub(/(a)/, 'b'); $1 %>", "$1 after sub"},
		{"<% next %>", "next outside a block"},
		{"<% a = b = []; a << 1 %><%= b %>", "changed under another name"},
		{"<% @ports << 8080 %>", "dup it first"},
		{"<%= [@password].join %>", "unwrap it first"},
		{"<%= scope.call_function('f', [:a]) %>", "a function of Puppet's on Symbol"},
	} {
		got := run("text\n<%# a\ncomment -%>\n<% x = 'a\nb' -%>\n" + test.lastLine)
		if assert.True(t, got.Is(value.Unknown), test.lastLine) {
			assert.Equal(t, report.UnknownValue, got.Problem().Code, test.lastLine)
			assert.EqualValues(t, 6, got.Problem().Pos.Line, test.lastLine)
			assert.Contains(t, got.Problem().Message.String(), test.message, test.lastLine)
		}
	}
}

func TestAnUnknownVariableCountsOnlyIfItIsRead(t *testing.T) {
	assertGives(t, "known 2", "<%= @partly.first %> <%= @partly.size %><%= @unknown if false %>")
	for _, code := range []string{"@unknown", "1 if @unknown", "@partly.join", "@partly.last", "@partly.all?", "@partly.dig(1, 0)", "@partly.map { |x| x }"} {
		if got := run("<%= " + code + " %>"); assert.True(t, got.Is(value.Unknown), code) {
			assert.Equal(t, "no facts", got.Problem().Message.String(), code)
		}
	}
}

func TestTextMadeFromASecretIsSecret(t *testing.T) {
	assert.False(t, run("<%= @name %>").IsSecret())
	for _, code := range []string{"s", `"a#{s}"`, "s.upcase", "[s].join", "s.split('a').first", "'%s' % s", "s =~ /(e)/ && $1", "'a'.sub('a') { s }"} {
		assert.True(t, run("<% s = @password.unwrap %><%= "+code+" %>").IsSecret(), code)
	}
}

func TestAWrappedSecretIsRedactedAndReported(t *testing.T) {
	got := run("<%= @password %>")
	assert.Equal(t, "Sensitive [value redacted]", got.Text)
	assert.NotNil(t, got.Problem())
}

func TestLimits(t *testing.T) {
	const array, hash, text = "a = (1..20000).to_a; ", "h = (1..20000).map { |i| [i, i] }.to_h; ", "s = 'a' * 1000000; "
	deep := limit.Nesting + 1
	for _, test := range []struct{ name, code, message string }{
		{"brackets", strings.Repeat("(", deep) + "1" + strings.Repeat(")", deep), "nest deeper"},
		{"strings", strings.Repeat(`"#{`, deep) + strings.Repeat(`}"`, deep), "nest deeper"},
		{"chain", "1" + strings.Repeat(" + 1", limit.RubyChain), "chain of operators"},
		{"deep data", "a = []; 300.times { a = [a] }", "data nests deeper"},
		{"shared data", "a = [1]; 99.times { a = [a, a] }", "limit"},
		{"repeat", "'ab' * 2000000000", "limit"},
		{"padding", "''.ljust(2000000000)", "limit"},
		{"separator", text + "(1..100).to_a.join(s)", "limit"},
		{"range", "(1..9000000000000000000).each { }", "steps"},
		{"loops", "9000.times { 9000.times { } }", "steps"},
		{"flat_map", array + "a.flat_map { a }", "steps"},
		{"break", array + "9000.times { a.each { break } }", "steps"},
		{"slice", array + "9000.times { a.drop(1) }", "steps"},
		{"key", hash + "9000.times { h[0] }", "steps"},
		{"size", text + "9000.times { s.size }", "steps"},
	} {
		if got := runWithin(200_000, "<%= "+test.code+" %>"); assert.True(t, got.Is(value.Unknown), test.name) {
			assert.Equal(t, report.Limit, got.Problem().Code, test.name)
			assert.Contains(t, got.Problem().Message.String(), test.message, test.name)
		}
	}
}

func FuzzTemplate(f *testing.F) {
	f.Add("a\n  <%- @ports.each do |port| -%>\n<%%<%= port %><%# note %>\n<% end # note -%>\n")
	for template := range examples(f) {
		f.Add(template)
	}
	f.Fuzz(func(t *testing.T, template string) {
		got := runWithin(10_000, template)
		if !strings.Contains(template, "<%") {
			require.Equal(t, template, got.Text)
		}
		if got.Is(value.Unknown) && got.Problem().Code != report.MissingFact {
			line := int(got.Problem().Pos.Line)
			require.True(t, 1 <= line && line <= 1+strings.Count(template, "\n"), "line %d: %s", line, got.Problem().Message.String())
		}
	})
}
