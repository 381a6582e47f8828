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
