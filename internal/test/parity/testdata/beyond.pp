# Expressions that only Puppet can compute. Their value must be unknown.
inline_template('<%= 1 %>')
inline_epp('<%= 1 %>')
to_json({a => 1})
Integer < Numeric
Integer[1] == Integer[1, default]
'a' =~ /[a-c&&[^b]]/
'ab' =~ /a\Kb/
regsubst(ab, '(?<x>a)', '\k<x>')
sprintf('%x', -1)
sprintf('%g', 1.5)
sprintf('%*d', 3, 1)
String([1], '%(a')
String(true, '%y')
String(1.5, '%s')
range(a, c)
range('host01', 'host03')
SemVer('1.0.0')
Sensitive(a) =~ Sensitive
1 =~ Float[0.5, 1.5]
true =~ Boolean[false]
'A' =~ Enum[a, true]
merge({a => 1}) |$h, $k, $v| { {$v => $k} }
unique({a => 1, b => 1})
{a => 1, b => 1}.unique |$v| { $v }
Hash([[[a, b], 1]], tree)
max([1], [2])
defined('file')
$settings::strict_variables
{[1] => a, [2] => b}[[1]]
'é' =~ /[[:alpha:]]/
get([1, 2], '-1')
sprintf('%#x', 0)
sprintf('%#06x', 10)
