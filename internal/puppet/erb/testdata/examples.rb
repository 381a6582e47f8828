# Each line is Ruby, and then the text that it prints. The variables are those of erb_test.go.

# Literals and operators
[nil, true, 0x1f, 1_000, -1.5, :a, %w[b c], {"d" => 1, e: 2}] #=> [nil, true, 31, 1000, -1.5, :a, ["b", "c"], {"d"=>1, :e=>2}]
'it\'s ' + "#{@name}\s\"#{1 + 1}\"" #=> it's shop "2"
[1 + 2 * 3, 2 ** 3 ** 2, -2 ** 2, -7 / 2, 7 % -3, 7.0 / 2] #=> [7, 512, -4, -4, -2, 3.5]
[1 < 2, "b" >= "a", [1, 2] <=> [1], 1 == 1.0, {1 => [2]} != {1 => [2.0]}] #=> [true, true, 1, true, false]
[nil || 1, false && 1, !0, (not nil and 2), nil ? 1 : 2, nil&.size] #=> [1, false, false, 2, 2, nil]

# Any value
[nil.nil?, 1.eql?(1.0), "a".is_a?(String), 1.kind_of?(Numeric), {}.class == Hash] #=> [true, false, true, true, true]
[[].respond_to?(:each), "a".respond_to?(:each), String === "a"] #=> [true, false, true]
[1.to_s, nil.inspect, "a".dup, [1].clone, {}.freeze] #=> ["1", "nil", "a", [1], {}]
[Array(nil), Array("a"), Integer("0x1f"), String(1)] #=> [[], ["a"], 31, "1"]

# Numbers
[-3.abs, 2.5.round, -1.5.floor, 1.2.ceil, -1.9.to_i, 1.9.to_i, 2.to_f] #=> [3, 3, -2, 2, -1, 1, 2.0]
[0.zero?, 2.even?, 2.odd?, 3.times.to_a, 1.upto(2).map { |i| i * 2 }] #=> [true, true, false, [0, 1, 2], [2, 4]]

# Strings
["é".size, "".length, "".empty?, "ab" * 2, "12a".to_i, "1.5x".to_f, "a".to_sym] #=> [1, 0, true, "abab", 12, 1.5, :a]
["%s:%03d" % ["a", 7], sprintf("%-*s|", 3, "a"), "a".ljust(3, "."), "a".rjust(2)] #=> ["a:007", "a  |", "a..", " a"]
[@name[0], @name[1, 2], @name[1..-2], @name.slice(9), @name["ho"], @name[/h(.)/, 1]] #=> ["s", "ho", "ho", nil, "ho", "o"]
["aB".upcase, "aB".downcase, "aB".capitalize, "ab".reverse] #=> ["AB", "ab", "Ab", "ba"]
[" a ".strip, " a ".lstrip, " a ".rstrip, "a\n".chomp, "a/".chomp("/")] #=> ["a", "a ", " a", "a", "a"]
[" a  b".split, "a.b..".split("."), "a:b:c".split(":", 2), "a\nb".lines, "ab".chars] #=> [["a", "b"], ["a", "b"], ["a", "b:c"], ["a\n", "b"], ["a", "b"]]
["a.a".sub(".", "-"), "ab".gsub(/(.)/, '\1\1'), "a1".gsub(/\d/) { |n| n.to_i + 1 }, "a-b".tr("-", "_")] #=> ["a-a", "aabb", "a2", "a_b"]
[@name.include?("ho"), @name.start_with?("x", "s"), @name.end_with?("x")] #=> [true, true, false]
["ab" =~ /(B)/i, $1, "a" !~ %r{a{2}}, /a/.match?("b"), nil =~ /a/] #=> [1, "b", true, false, nil]

# Arrays
[@ports[-1], @ports[0, 1], @ports[2], @ports.first, @ports.last, @ports.last(1), @ports.take(1), @ports.drop(1)] #=> [443, [80], nil, 80, 443, [443], [80], [443]]
[[1, [nil, :a]].join("-"), @ports.member?(80), @ports.index(443), @ports.min, @ports.max] #=> ["1--a", true, 1, 80, 443]
[[1] + [2], [1, 2] - [1], [1] | [1, 2], [1, 2] & [2], [1, 1].uniq, [[1], nil].flatten.compact] #=> [[1, 2], [2], [1, 2], [2], [1], [1]]

# Hashes
[@headers["a"], @headers.fetch("c", 3), @headers.key?("a"), @headers.has_key?("c"), @headers.keys, @headers.values] #=> ["2", 3, true, false, ["b", "a"], ["1", "2"]]
[@headers.merge({"b" => 0}), @headers.to_a.reverse.to_h, {"a" => [1]}.dig("a", 0), {}.dig("a", "b")] #=> [{"b"=>0, "a"=>"2"}, {"a"=>"2", "b"=>"1"}, 1, nil]

# Blocks
s = ""; @headers.each_pair { |k, v| s += k + v }; @headers.each_key { |k| s += k }; @headers.each_value { |v| s += v }; s #=> b1a2ba12
s = ""; @headers.each_with_index { |(k, v), i| s += "#{i}#{k}" }; s #=> 0b1a
[@ports.collect(&:to_s), @ports.flat_map { |x| [x, 0] }, %w[a b].map.with_index(1) { |x, i| x * i }] #=> [["80", "443"], [80, 0, 443, 0], ["a", "bb"]]
[@ports.select(&:odd?), @ports.filter(&:even?), @headers.reject { |k, v| k == "a" }, @ports.find { |x| x > 80 }, @ports.detect { false }] #=> [[443], [80], {"b"=>"1"}, 443, nil]
[@ports.count, @ports.count(&:odd?), [nil].any?, @ports.all? { |x| x > 1 }, [].none?] #=> [2, 1, false, true, true]
[%w[b C a].sort, @ports.sort { |a, b| b <=> a }, @headers.sort_by { |k, v| v }] #=> [["C", "a", "b"], [443, 80], [["b", "1"], ["a", "2"]]]
[(1..4).inject(:+), (1...4).reduce(10) { |sum, x| sum + x }] #=> [10, 16]

# Conditions and jumps
if false then 1 elsif nil then 2 else 3 end #=> 3
unless true then 1 else 2 end #=> 2
[1, 5, "ab", nil].map { |x| case x when 0, 1 then :n when 2..5 then :r when /(b)/ then $1 else :other end } #=> [:n, :r, "b", :other]
[@ports.map { |x| next 0 if x == 80; x }, @ports.each { |x| break x }] #=> [[0, 443], 80]

# Variables
a, b = @ports; a += 1; c ||= 2; [a, b, c] #=> [81, 443, 2]
x = 1; [2].each { |x| x += 1 }; [3].each { |y| x += y }; x #=> 4
x = 1 if false; [2].each { |y| x = y }; x #=> 2
a = @ports.dup; a << 1 << 2; a.push(3); a.concat([4]); a #=> [80, 443, 1, 2, 3, 4]
h = {}; h["a"] ||= []; h["a"] << 1; s = "a"; s << "b"; [h, s] #=> [{"a"=>[1]}, "ab"]
x = nil; [defined?(x), defined?(@name), defined?(@nothing)] #=> ["local-variable", "instance-variable", nil]

# Puppet
[scope["name"], scope.lookupvar("nothing"), has_variable?("name"), scope.exist?("nothing")] #=> ["shop", nil, true, false]
[scope.call_function("f", [1, "a"]), scope.function_g([2])] #=> ["f:1,a", "g:2"]
@password.unwrap #=> sesame
