# Expressions that Puppet refuses, and that have no plain meaning.
1 / 0
1 % 0
1.5 % 2
1.0 / 0
'a' + 'b'
undef + 1
1 < 'a'
[1] < [2]
undef =~ /a/
undef[0]
[1][a]
9223372036854775807 + 1
a ? { b => 1 }
$a = 1 $a = 2 ;; $a
[$a, $b] = [1] ;; $b
{a => 1} + 1
fail('no')
no_such_function()
lookup(nothing)
pick(undef, '')
Integer(a)
Integer('1_000')
Integer[1, 2]('5')
Boolean(maybe)
str2bool(maybe)
Hash([a])
sort([1, a])
join(a, b)
keys([])
sprintf('%s')
sprintf('%d', a)
sprintf('%<a>s', {})
assert_type(Integer, a)
with(a) |Integer $x| { $x }
with(1) |$a, $b| { $b }
dig({a => 1}, a, b)
08
'a' =~ /(/
"${"
[1, 2

# ERB templates
inline_template('<%= 1 # note %>')
inline_template('<% if true %>a')
inline_template('<% end %>')
inline_template('<%= 1 / 0 %>')
inline_template('<%= 1 + "1" %>')
inline_template('<%= "1" + 1 %>')
inline_template('<%= 1 < "2" %>')
inline_template('<%= [1] < [2] %>')
inline_template('<%= [1, 2].size -1 %>')
inline_template('<%= nil.size %>')
inline_template('<%= 3.times(1) { } %>')
inline_template('<%= 3.times.join %>')
inline_template('<%= Integer("a") %>')
inline_template('<%= "a" * -1 %>')
inline_template('<%= "%s %s" % [1] %>')
inline_template('<%= "abc".include?("x", "a") %>')
inline_template('<%= "abc".include?(nil) %>')
inline_template('<%= nil.match?(/a/) %>')
inline_template('<%= "a" =~ "a" %>')
inline_template('<%= "a" =~ /(/ %>')
inline_template('<%= [1].take(-1) %>')
inline_template('<%= [1]["a"] %>')
inline_template('<%= [1, "a"].max %>')
inline_template('<%= [1].to_h %>')
inline_template('<%= {"a" => "b"}.dig("a", 0) %>')
inline_template('<%= {"a" => false}.dig("a", 0) %>')
inline_template('<%= [1].dig %>')
inline_template('<%= [1].dig(nil) %>')
inline_template('<%= {}.fetch("a") %>')
inline_template('<%= [1].each_pair { } %>')
inline_template('<%= [1, "a"].sort %>')
inline_template("<% case 2 %>\n<% when 2 %>b<% end %>")
inline_template('<%= x = []; [1].each { x << (next) }; x %>')
inline_template('<%= [1].map { (break 2).each { } } %>')
inline_template('a<% next %>b')
inline_template('<%= [1].each { y = 2 }; y %>')
inline_template('<%= $1 = 2 %>')
inline_template('<%= a = [].freeze; a << 1 %>')
inline_template('<%= @services << "x" %>')
$a = 1 ;; inline_template('<%= scope.has_variable?("a") %>')
$a = 1 ;; inline_template('<%= a %>')
inline_template('<%= scope.call_function("fail", ["no"]) %>')
inline_template('<%= [1].map { scope.call_function("break", []) } %>')
inline_template('<%= raise "no" %>')
inline_template(1)
template('no/such.erb')
file('no/such')
$s = Sensitive(pw) ;; inline_template('<%= @s.upcase %>')
$s = Sensitive(pw) ;; inline_template('<%= "a" + @s %>')
$s = Sensitive(role) ;; inline_template('<%= scope[@s] %>')
$s = Sensitive(1) ;; inline_template('<%= Integer(@s) %>')
$s = Sensitive(1) ;; inline_template('<%= (0..@s).to_a %>')
inline_template('<%= "a".unwrap %>')

# EPP templates
inline_epp('a<%')
inline_epp('a<% $x = 1')
inline_epp('a<%= 1')
inline_epp('<% if true { <%= 1 %><% } %>')
inline_epp('a<%= %>b')
inline_epp('<%= 1 2 %>')
inline_epp('<%= 1; $x = 2 %><%= $x %>')
inline_epp('<% if true { %>a')
inline_epp('a<%# note')
inline_epp('<%= fail("no") %>')
inline_epp('<% fail("no") %>a')
inline_epp('<% if false { %>a<% } %> <% else { %>b<% } %>')
inline_epp('<%= if true { %>a<% } %>b')
inline_epp('a<% next() %>b')
inline_epp('a<% break() %>b')
[1].map |$n| { inline_epp('a<% next(5) %>b') }
inline_epp('<% class a { } %>')
inline_epp('<% |Optional[String] $a| %>[<%= $a %>]')
inline_epp('<% |$a| %>[<%= $a %>]', {})
inline_epp('<% |$a| %><%= $a %>', {a => 1, b => 2})
inline_epp('<% || %>a', {a => 1})
inline_epp('text<% |$a| %><%= $a %>', {a => 1})
inline_epp('<%= $a::b %>', {'a::b' => 1})
inline_epp('<%= $a %>', {'::a' => 1})
inline_epp('a', {1 => 2})
inline_epp('a', [1])
inline_epp(1)
epp('no/such')
$a = 1 ;; inline_epp('<% |$a| %><%= $a %>')
inline_epp(Sensitive(a))
inline_template(Sensitive(a))
