# Expressions to which nginxgen and Puppet must give the same value.

# Numbers and arithmetic
1 + 2 * 3
(1 + 2) * 3
7 - 2 - 1
7 / 2
-7 / 2
7 % 3
-7 % 3
7 % -3
7.0 / 2
1.5 + 1
0.1 + 0.2
2 * 1.5
- 3
-(1.5)
1 - -1
0x1F
010 + 0
1e3
1.5e-2
"${1e15 * 10}"
"${0.00001 * 1}"
"${-0.0}"
1 << 4
256 >> 2
1 << -1
-8 >> 1
1 + 1 << 2
'3' + 4
'0x10' * 2
'1.5' * 2
'010' + 0
'1e2' + 0
'-3' + 1
9223372036854775806 + 1
$a = 8 $b = 2 ;; $a / $b / 2

# Comparison and logic
1 == 1.0
1 == '1'
'a' == 'A'
'é' == 'É'
'a' != 'b'
undef == ''
undef == undef
true == 'true'
[1, 'a'] == [1, 'A']
{a => 1, b => 2} == {b => 2, a => 1}
{a => 'x'} == {a => 'X'}
{a => 1} == {'A' => 1}
{1 => 1} == {'1' => 1}
[] == {}
/a/ == /A/
/a/ == /a/
default == default
String == String
String == Integer
9007199254740993 == 9007199254740992
9007199254740993 > 9007199254740992
1 < 2
2 <= 2
3 > 2.5
2 >= 3
'a' < 'B'
'B' >= 'b'
'10' < '9'
'_' < 'A'
'É' < 'é'
true and false
true or false
'' and 0
undef or []
!undef
!''
!!1
true or false and false
!true == false
1 < 2 and 2 < 3
false and fail('no')
true or fail('no')
'ell' in 'HELLO'
'É' in 'é'
'a' in ['A']
'a' in {'A' => 1}
1 in ['1']
1 in [1.0]
1 in '123'
/^b/ in [a, bc]
/l+/ in 'hello'
/1/ in [1]
Integer in [a, 1]
String in 'a'
[1] in [[1]]
undef in [undef]
'a' in undef
!('a' in [b])
'' in 'a'

# Collections
[1, 2] + [3]
[1] + 2
[1] + {a => 1}
[1] + undef
[1] << [2]
[1, 2, 1] - 1
[a, b] - ['A']
[1, 2] - [1.0]
[[a, 1], 2] - {a => 1}
{a => 1, b => 2} + {a => 3, c => 4}
{a => 1} + [b, 2]
{a => 1} + [[b, 2]]
{a => 1, b => 2} - a
{a => 1, b => 2} - [a, b]
{a => 1, b => 2} - {a => 9}
{1 => a} - '1'
[1, *[2, 3]]
[*undef]
[*a]
[*{a => 1}]
[1, 2,]
[a => 1, b => 2]
{a => {b => [1]},}
[1, 2, 3][0]
[1, 2, 3][-1]
[1, 2, 3][5]
[1, 2, 3][1, 5]
[1, 2, 3][0, -2]
[1, 2, 3][-2, 1]
[1, 2, 3][-5, 3]
[1, 2, 3][-5, -2]
[1, 2, 3][4, 1]
[1, 2, 3][2, -3]
[1, 2, 3][1, 0]
'hello'[1]
'hello'[9]
'hello'[1, 3]
'hello'[-3, -1]
'hello'[-9, 6]
'héllo'[1, 2]
{a => 1}[a]
{a => 1}['A']
{a => 1, b => 2}[b, c, a]
{1 => a}['1']
{1 => a}[1]
{true => a}['true']
{'' => 1}[undef]
{a => 1, a => 2}[a]
{a => 1, b => 2}[[a, b], a]
[$a, $b] = [1, 2] ;; [$b, $a]
[$a, [$b]] = [1, [2]] ;; $a + $b
[$b] = {a => 1, b => 2} ;; $b
$a = $b = 3 ;; $a + $b

# Strings
'a\nb\\c\'d'
"a\nb\tc\sd\re\\f\"g\'h\$i"
"\q\.\/"
"\u00e9\u{1F600}"
"a$"
"$ a"
'${a}'
foo-bar
foo::bar
_a
$a = x ;; "$a $a.b $a-b ${a}b $::a ${::a} ${ a } ${$a}"
$a = [1, 2] ;; "$a[0] ${a[0]} ${$a[1] + 1} ${a.length}"
$h = {k => {j => v}} ;; "${h['k']["j"]} ${h[k][j]}"
$a = x ;; "<${"[${a}]"}>"
$type = x ;; "${type}"
$_a = x ;; "${_a} $_a"
"${[1, a, undef, [true]]}"
"${{a => 1, b => [c]}}"
"${undef}"
"${/a\/b/}"
"${1 + 1}"
"${upcase('a')}"
"${if true { a } else { b }}"
"${Integer[1, 2]}"
"${File['/a']}"
"${[default]}"
"${'}'}"
"<$nothing>"
"${facts['os']['family']} ${trusted['certname']} ${trusted['domain']} $role $environment"
"a\
	b"
'a
	b'
@(END)
	a $b\n
	END
@(END)
	    a
	      b
	  c
	    | END
@(END)
	  a
	  |- END
@(END)
	  a
	  -END
$a = x ;; @("END")
	$a ${a}\n \$a
	END
$a = x ;; @("END"/$)
	\$a $a \\ \n
	END
@(END/tn)
	a\tb\nc\sd
	END
@(END/L)
	  a\
	  b
	  | END
@(END/)
	a\tb\u0041\s\
	c
	END
@(END:text)
	a
	END
@( "THE END" )
	"a" 'b'
	THE END
[@(A), @(B)]
	a
	A
	b
	B
@(END)
	END
$a = "x\n  y" ;; @("END")
	  ${a}
	  ${a}  z
	
	  | END

upcase(@(END))
	a
	END
1 /* a comment */ + 2 # another

# Regexes
'abc' =~ /b/
'abc' !~ /B/
'abc' =~ 'a.c'
"a\nb" =~ /^b$/
"a\nb" =~ /\Ab/
"a\n" =~ /a\z/
"a\n" =~ /a\Z/
"a\nb" =~ /a.b/
"a\nb" =~ /(?m:a.b)/
'A' =~ /(?i)a/
'ab' =~ /(?x) a  b/
'f' =~ /\h/
'é' =~ /\w/
'a' =~ /[[:alpha:]]/
'٣' =~ /\d/
"\u000b" =~ /\s/
'aa' =~ /^a{,2}$/
'a{,' =~ /a{,/
'aa' =~ /a++a/
'aa' =~ /(a)\1/
'ab' =~ /a(?=b)/
'ab' =~ /(?<!a)b/
'a/b' =~ /a\/b/
'aé' =~ /a\b/
'a' =~ /\p{L}/
']' =~ /[\]]/
'a-b' =~ /^[\w-]+$/
'a_' =~ /a\_/
'a' =~ Regexp('a')
if 'web01' =~ /^(\D+)(\d+)(x)?/ { [$0, $1, $2, $3, $4] }
if 'ab' =~ /(?<x>a)(b)/ { [$1, $2] }
if 'a' =~ /(a)/ { if 'b' =~ /(b)/ { 1 } "${1}$1" }
if 'a' =~ /(a)/ { 1 } ;; $1
$m = 'a' =~ /(a)/ ;; $1
if 'a' =~ /(a)/ { if 'b' =~ /(c)/ { 1 } else { $1 } }
if 'a' =~ /(a)/ { [1].map |$x| { $1 } }
if /(b)/ in [a, b] { $1 }
if 'a' =~ /(a)/ and 'b' =~ /(b)/ { $1 }
if 'a' =~ /(a)/ { $m = 'b' =~ /(c)/ $1 }

# Types
1 =~ Integer
1 =~ Integer[2]
1 =~ Float
1.5 =~ Numeric
'1' =~ Integer
'a' =~ String[2]
'a' =~ Enum[a, b]
'A' =~ Enum[a]
'a' =~ Enum
'ab' =~ Pattern[/^a/]
'a/b' =~ Pattern[/a\/b/]
'a1' =~ Pattern['a\d']
undef =~ Optional[String]
undef =~ NotUndef
undef =~ Undef
[1] =~ Array[String]
[] =~ Array[String, 1]
{a => 1} =~ Hash[String, Integer]
{a => 1} =~ Struct[{a => Integer, Optional[b] => String}]
[1, a] =~ Tuple[Integer, String]
1 =~ Variant[String, Boolean]
true =~ Boolean
[1] =~ Data
1 =~ Scalar
[] =~ Collection
1 !~ Any
'/a' =~ Stdlib::Absolutepath
80 =~ Stdlib::Port
'a' =~ Sensitive
1.is_a(Integer)
assert_type(String, a)
assert_type(String, 1) |$want, $got| { b }

# Branches
if false { 1 } elsif '' { 2 } else { 3 }
if false { 1 }
if true { }
unless false { 1 } else { 2 }
unless true { 1 }
case 'A' { b, a: { 1 } default: { 2 } }
case 1 { default: { a } 1: { b } }
case 1 { '1': { a } }
case 'ab' { /^(a)/: { $1 } }
case 1 { /1/: { a } default: { b } }
case 1 { String: { a } Integer: { b } }
case [1, a] { [Integer, /a/]: { y } }
case [1, 2] { [1, default]: { y } }
case {a => 1, b => 2} { {a => 1}: { y } default: { n } }
case b { *[a, b]: { y } }
case undef { '': { a } undef: { b } }
case 1 { 1, fail('no'): { a } }
a ? { 'A' => 1, default => 2 }
'xy' ? { /(y)/ => $1 }
3 ? { Integer[1, 2] => a, default => b, }
1 + 1 ? { 1 => 10, default => 20 }
1 == 1 ? { true => a, default => 5 }
true and false ? { false => true, default => false }
!true ? { true => a, false => b }
'a' in [a] ? { true => y, default => n }
'a' =~ /a/ ? { true => y, default => n }
2 * 1 ? { 1 => 10, default => 20 } + 1

# Lambdas
[1, 2].each |$x| { $x * 2 }
[a, b].map |$i, $x| { "$i$x" }
{a => 1}.map |$pair| { $pair }
{a => 1}.map |$k, $v| { [$v, $k] }
3.map |$x| { $x }
Integer[2, 4].map |$i, $x| { $i * $x }
'ab'.map |$x| { $x }
[1, 2, 3].filter |$x| { $x > 1 }
{a => 1, b => 2}.filter |$k, $v| { $v > 1 }
[a, undef, ''].filter |$x| { $x }
{a => 1}.filter |$k, $v| { $v }
'ab'.filter |$x| { true }
[1, 2, 3].reduce |$m, $x| { $m + $x }
[].reduce |$m, $x| { 1 }
{a => 1}.reduce([]) |$m, $x| { $m + $x }
[1].reduce(undef) |$m, $x| { [$m, $x] }
[1, 2].any |$x| { $x > 1 }
[1, 2].all |$x| { $x > 1 }
[].all |$x| { false }
[1, 2].any |$x| { $x == 1 or fail('no') }
[1, 2].all |$x| { $x == 2 and fail('no') }
[a, 'A', b].unique |$x| { $x.downcase }
'aAb'.unique |$x| { $x.downcase }
[a, bb, c].group_by |$x| { $x.length }
{a => 1, b => 1}.group_by |$k, $v| { $v }
[1, 2].reverse_each |$x| { $x }
[1, 2].reverse_each.map |$x| { $x }
{a => 1, b => 2}.reverse_each.map |$x| { $x }
[1, 3, 2].sort |$a, $b| { $b - $a }
'acb'.sort |$a, $b| { versioncmp($b, $a) }
with(1, 2) |$a, $b| { $a + $b }
with(1) |$a, $b = 5| { $a + $b }
with(1, 2, 3) |$a, *$b| { $b }
with() |*$b = 1| { $b }
1.then |$x| { $x + 1 }
undef.then |$x| { 1 }
undef.lest || { 1 }
false.lest || { 1 }
[1, 2, 3].map |$x| { if $x == 2 { next(0) } $x }
[1, 2, 3].map |$x| { if $x == 2 { break() } $x }
[1, 2, 3].reduce |$m, $x| { if $x == 3 { break() } $m + $x }
$x = 1 ;; [[2].map |$x| { $x }, $x]
[[1, 2]].map |$a, $b| { [$a, $b] }
{a => 1}.merge({b => 2}, {a => 3})
[a].map |String $x| { $x }

# Functions of collections
merge({a => 1, b => 2}, {a => 3})
merge({a => 1}, undef, '')
deep_merge({a => {b => 1, c => [1]}}, {a => {c => [2]}, d => 1})
deep_merge({a => {b => 1}}, {a => undef})
pick(undef, '', false, 1)
pick([], 1)
pick_default(undef, '')
pick_default('', a)
pick_default(undef, undef)
concat([1], [2, [3]], 4)
concat([1], {a => 1})
flatten([1, [2, [3]]], 4)
flatten(undef)
any2array(a)
any2array('')
any2array(undef)
any2array({a => 1})
any2array(1, 2)
any2array()
keys({b => 1, a => 2})
values({b => 1, a => 2})
has_key({a => undef}, a)
has_key({1 => 1}, '1')
dig({a => [{b => 1}]}, a, 0, b)
dig({a => 1}, b, c)
dig({1 => a}, '1')
dig(undef, a)
dig({a => 1}, undef)
empty([])
empty('')
empty({a => 1})
empty(undef)
empty(0)
size('héllo')
length({a => 1})
size([1, [2, 3]])
sort([b, 'C', a])
sort([10, 9, 1.5])
sort(['10', '9'])
sort('cba')
sort([[2], [1, 2]])
unique([a, 'A', a, 1, 1.0])
unique('aab')
reverse([1, 2])
reverse('ab')
min(3, 1, 2)
max([1, 5.5])
max(a, 'B')
min(a, 'B')
max('10', '9')
max('10', 9)
min(1, 1.0)
max(1, 1.0)
member([a, b], a)
member([a], 'A')
member([a, b], [b, a])
member([1], '1')
union([1, 2], [2, 3], [4])
difference([1, 1, 2], [2])
intersection([1, 1, 2], [1])
delete([a, b, a], a)
delete({a => 1, b => 2}, [a])
delete('banana', an)
delete('a.b', '.')
delete('abc', [a, c])
delete_undef_values([1, undef])
delete_undef_values({a => undef, b => ''})
Sensitive(a).unwrap
unwrap(a)
get({a => [1, {b => 2}]}, 'a.1.b')
get({a => 1}, 'b', 5)
get({'a.b' => 1}, '"a.b"')
get([1], '')
get({1 => a}, '1')
getvar('facts.os.family')
getvar('nothing', 1)
fact('os.release.major')
fact('services.0')
fact('no.such')
$facts.dig(os, name)
$a = undef ;; [defined('$a'), defined('$b')]
lookup(nothing, undef, undef, 1)
lookup(nothing, {default_value => undef})
lookup(nothing) |$key| { $key }
lookup({name => a, override => {a => 1}})
lookup([a, b], {default_values_hash => {a => 1, b => 2}})
hiera(nothing, 1)
hiera_array(nothing, [])
hiera_hash(nothing, {})
notify { a: message => b } ;; [defined(Notify[a]), defined(Notify[b]), getparam(Notify[a], message), getparam(Notify[a], name2)]

# Functions of text
join([1, [a, undef], true], ', ')
join([a, b])
join([{a => 'b'}], '')
join([1.0, 1e20], ' ')
split('a,b,,', ',')
split(',a', ',')
split('a.b', '[.]')
split('a.b', '.')
split('abc', '')
split(' a  b', ' ')
split(' a  b', /\s+/)
split('a1b', /(\d)/)
split('', ',')
split('aéb', //)
split('a, b', /,?\s*/)
split('ab', /(?=b)/)
regsubst('aXa', a, b)
regsubst('aXa', a, b, 'G')
regsubst('aXa', x, b, 'I')
regsubst("a\nb", 'a.b', c, 'M')
regsubst('ab', 'a b', c, 'E')
regsubst('ab', /(a)(b)/, '\2\1\0\&\\\\\3\q')
regsubst([ab, ba], '^a', x)
regsubst('ab', '[ab]', {a => '1'}, 'G')
regsubst('abc', 'x*', '-', 'G')
regsubst('éa', a, b)
regsubst("a\n", '^', '>', 'G')
regsubst("a\nb\n", '$', ';', 'G')
match('ab', /(a)(x)?/)
match('ab', 'x')
match([ab, c], /a/)
sprintf('%s-%s', a, 1)
sprintf('%05d|%-5d|%+d|% d', 42, 42, 42, 42)
sprintf('%5s|%-5s|%.2s|%05s', a, b, abc, d)
sprintf('%-05s|', a)
sprintf('%x %X %o %b %#x %#o %04x', 255, 255, 8, 5, 255, 8, 10)
sprintf('%x', 10.5)
sprintf('%.2f %e %8.3f', 1.005, 1234.5, 2)
sprintf('%d', '0x10')
sprintf('%d', 3.9)
sprintf('%d', -3.9)
sprintf('%d', 9007199254740993)
sprintf('%.3d', 5)
sprintf('100%%')
sprintf('%2$s %1$s', a, b)
sprintf('%<a>d %{b}', {a => 1, b => x})
sprintf('%s %s %s', undef, [a, 1], {a => undef})
sprintf('%p', 'a"b')
sprintf('%3s|', 'é')
versioncmp('1.10', '1.9')
versioncmp('1.0', '1.0.0')
versioncmp('1.0', '1.0.0', true)
versioncmp('1.01', '1.1')
versioncmp('1.0-rc1', '1.0.1')
versioncmp('1a', '1B')
versioncmp('1a', '1A')
versioncmp('1a2', '1A3')
versioncmp('2', '2')
versioncmp('', '1')
prefix([a, 1], p)
prefix({a => 1}, p)
prefix([a])
suffix([a], s)
suffix({a => 1}, s)
stdlib::start_with(abc, [x, a])
stdlib::end_with(abc, bc)
upcase('aé')
upcase('ß')
upcase([a, [b], 1])
upcase({a => b})
downcase('AÉ')
capitalize('hELLO wORLD')
capitalize('')
strip(" a\t\n")
strip([' a'])
lstrip(' a ')
rstrip(' a ')
chomp("a\r\n")
chomp("a\n\n")
regexpescape("a.b*c-d e/f#[]{}()^$|?+\\\t\r")
dirname('/a/b/')
dirname('a')
dirname('/a')
dirname('/a/../b/c')
dirname('./a/b')
dirname('a//b')
basename('/a/b.c')
basename('/a/b.c', '.c')
basename('/a/b.c', '.*')
basename('.c', '.c')
basename('a/')
basename('/')
basename('')
md5(a)
sha1(a)
sha256(a)

# Conversions
String(1)
String(1.5)
String(true)
String(undef)
String(a)
String([1, a, undef, 1.5])
String({a => [b]})
String(["it's", 'a\b'])
String(["a\nb"])
String(255, '%x')
String(5, '%03d')
String(1.5, '%.2f')
String(a, '%5s')
String(a, '%p')
String(/a/)
String(Integer)
String(default)
String.new(1)
Integer('12')
Integer('-0x1f')
Integer('010')
Integer('010', 10)
Integer('0b11')
Integer('0xff', 16)
Integer(3.9)
Integer(-3.9)
Integer(true)
Integer('-5', 10, true)
Float('1.5')
Float(2)
Float('1e2')
Float('010')
Numeric('2')
Numeric('2.5')
Numeric('010')
Boolean('yes')
Boolean('N')
Boolean(0)
Boolean(2)
Boolean(0.0)
Array([1])
Array({a => 1})
Array(a, true)
Array('ab')
Array(3)
Array(undef, true)
Array({a => 1}, true)
Hash([a, 1, b, 2])
Hash([[a, 1], [b, 2]])
Hash([[a, 1], [a, 2]])
Hash([])
Hash([a, [1, 2]])
str2bool('Yes')
str2bool('')
str2bool(false)
str2bool('undef')
any2bool('n')
any2bool(2)
any2bool('-1')
any2bool(undef)
any2bool([])
any2bool([1])
bool2str(true)
bool2str(false, on, off)
is_string(a)
is_string('1')
is_string('01')
is_string('1.50')
is_string(undef)
is_array([])
is_hash([])
is_bool(false)
abs(-2)
abs(-1.5)
abs('-3')
floor(-1.5)
floor(9007199254740993)
ceiling(1.2)
round(2.5)
round(-2.5)
range(1, 3)
range('1', '3')
range('01', '03')
range('08', '10')
range(0, 9, 4)
range(0, 4, -2)
range(3, 1)

# Each host's own random numbers
fqdn_rand(100)
fqdn_rand(100, seed)
fqdn_rand(100, 7)
fqdn_rand('60')
fqdn_rand(1)
fqdn_rand(1000000, '', true)
fqdn_rand(4294967296)
fqdn_rand(1099511627776, a)
50.map |$i| { fqdn_rand($i + 1, $i) }
fqdn_rotate([a, b, c, d, e])
fqdn_rotate([a, b, c, d, e], seed)
fqdn_rotate('abcdefg')
fqdn_rotate([a])
fqdn_rotate([])
20.map |$i| { fqdn_rotate(range(0, $i), "s$i")[0] }
range(a, c)
range('host08', 'host11')
Sensitive(a) =~ Sensitive
Sensitive(a).unwrap |$x| { $x }
type([1]) =~ Type[Array]
[a, b, 1].index(b)
[a, b].index('B')
[1, 2].index(2.0)
{a => 1, b => 2}.index(2)
'héllo'.index('l')
'hello'.index(/l+o/)
['ab', 'cd', 'cb'].grep('b$')
['ab', 'cd', 'cb'].reject('^c')
count([a, '', undef, a, b])
count([a, b, a], a)
delete_at([a, b, c], 1)
delete_at([a, b, c], -1)
values_at([a, b, c], [0, 2])
values_at([a, b, c], 1)
zip([1, 2], [a, b, c])
zip([1, 2], [a, b], true)
parsejson('{"b": [1, 2.5, "on", true], "a": {"c": null}}')
parsejson('{b: 1}', 'fallback')
parseyaml("a: [1, x]\nb: text")
to_json({b => [1, 2.5, true, undef], a => "<é\"\n"})
base64('encode', 'user:password')
base64('encode', 'a long text that goes on past the sixty characters of one line')
base64('encode', 'a?b>c???', 'urlsafe')
base64('decode', 'dXNlcg==')
enclose_ipv6(['192.0.2.1', '2001:DB8:0::1', '*', '[::1]', '::1'])
join_keys_to_values({a => 1, b => [x, y]}, ' ')
hash([a, 1, [b, 2]])
'12'.convert_to(Integer)
