# EPP templates to which nginxgen and Puppet must give the same text.

# Tags and trimming
inline_epp('plain')
inline_epp('')
inline_epp('a<% $x = 1 %>b<%= $x %>c')
inline_epp('<%% a %%> <%%= b %>')
inline_epp('a<%% ')
inline_epp('<%= "a%>b" %>')
inline_epp("a\n  <% \$x = 1 %>\nb")
inline_epp("a\n \t<%- \$x = 1 -%>\nb")
inline_epp("a  <%- \$x = 1 -%>  b")
inline_epp("<%= 1 -%> \t\n\nb")
inline_epp("a\r\n<% if true { -%>\r\nb\r\n<% } -%>\r\nc")
inline_epp("<%= 1 -%>\rb")
inline_epp('<%= 1 %><%= 2 %> <%- $x = 1 %><%= 3 -%>')
inline_epp('a<% %>b<%- -%> c')
inline_epp('<% $x = 1 %>')
inline_epp('é<%= "ü" %>')

# Comments
inline_epp('a<%# note %>b')
inline_epp('a <%# note %> b')
inline_epp('a <%#- note -%> b')
inline_epp("a\n<%# one\ntwo -%>\nb")
inline_epp("<%# note -%>\r\nb")
inline_epp('a<%# 100%%> still %>b')
inline_epp('a<%#%>b<%#-%> c')
inline_epp('a <%# note %> <%- $x = 1 %>b')
inline_epp('a <%# one %> <%#- two %>b')
inline_epp('a%<%# note %>%>b')
inline_epp("a\n<%# note -%>\n")
inline_epp('<%= 1 %><%# note %>')
inline_epp("<% \$x = 1 # note\n \$y = 2 %><%= \$y %>")
inline_epp('<% /* a %> b */ %>c')
inline_epp('<% if false { %>a<% } %><%# note %><% else { %>b<% } %>')

# Values
inline_epp('<%= undef %>|<%= true %>|<%= 1.0 %>|<%= 0x10 %>|<%= 1e20 %>|<%= default %>')
inline_epp('<%= [1, "a", undef, [2]] %> <%= {a => 1, 2 => {b => undef}} %>')
inline_epp('<%= /a/ %> <%= Integer[1, 2] %> <%= File["a"] %>')
inline_epp('<%= "${role}-${facts[os][family]}" %> <%= $nothing %>')
inline_epp('<%= [b, a].sort.join(",") %> <%= 1 ? { 1 => one, default => other } %>')
inline_epp('<%= inline_epp("<%= 1 %>") %><%= inline_template("<%= 2 %>") %>')

# Control
inline_epp('<% if false { %>a<% } elsif true { %>b<% } else { %>c<% } %>')
inline_epp("<% if false { -%>\na\n<% } -%>\n<% else { -%>\nb\n<% } -%>\n")
inline_epp('<% unless false { %>a<% } %>')
inline_epp('<% case 2 { 1: { %>a<% } 2, 3: { %>b<% } default: { %>c<% } } %>')
inline_epp('<% if "ab" =~ /(b)/ { %><%= $1 %><% } %>')
inline_epp('<% [1, 2].each |$x| { %>[<%= $x %>]<% } %>')
inline_epp('<% {b => 1, a => 2}.each |$k, $v| { %><%= $k %>=<%= $v %>;<% } %>')
inline_epp('<% [1, 2, 3, 4].each |$x| { if $x == 1 { next() } if $x == 3 { break() } %><%= $x %><% } %>.')
inline_epp('<% $x = [1, 2].map |$n| { %>a<% } %><%= $x %>')
inline_epp('<% $x = [1, 2].map |$n| { %><%= $n %><% } %><%= $x %>')
inline_epp('<% $x = if true { 1 %><% } %><%= $x %>')

# Parameters
inline_epp('<% |$a, $b = 2| %><%= $a %><%= $b %>', {a => 1})
inline_epp("<%- | String \$a,\n Integer \$b = 2,\n| -%>\n<%= \$a %><%= \$b %>", {a => x, b => 3})
inline_epp('<% |$a = 1, $b = $a + 1| %><%= $b %>')
inline_epp('<% |$a = 1| %>[<%= $a %>]', {a => undef})
inline_epp('<% |Optional[String] $a| %>[<%= $a %>]', {a => undef})
inline_epp('<% || %>a')
inline_epp('<% |$a| %>', {a => 1})
inline_epp("<%# note -%>\n<% |\$a| %><%= \$a %>", {a => 1})
inline_epp('  <%- |$a| %><%= $a %>', {a => 1})
inline_epp('<%= $a %><%= $b %>', {a => 1, b => [2]})

# Scope
$a = 1 ;; inline_epp('<%= $a %><%= $::a %><%= $role %>')
$a = 1 ;; [inline_epp('<% $a = 2 %><%= $a %><%= $::a %>'), $a]
$a = 1 $b = 2 ;; inline_epp('<%= $a %><%= $b %>', {a => 3})
$a = 1 ;; inline_epp('[<%= $a %>]', {a => undef})
$a = 1 $b = 2 ;; inline_epp('<% |$a = 3| %><%= $a %><%= $b %>')
[1].map |$n| { inline_epp('<%= $n %>') }
[inline_epp('<% $x = 1 %>a'), $x]
'a' =~ /(a)/ ;; inline_epp('[<%= $1 %>]')
'a' =~ /(a)/ ;; [inline_epp('<% $x = "b" =~ /(b)/ %><%= $1 %>'), $1]
inline_epp('<%= inline_template("<%= @a %>") %>', {a => 1})

# Sensitive
$s = Sensitive(pw) ;; "${inline_epp('a<%= $s %>')}"
$s = Sensitive(pw) ;; inline_epp('a<%= $s %>').unwrap
$s = Sensitive(pw) ;; inline_epp('a<%= $s.unwrap %>')
$s = Sensitive(pw) ;; inline_epp('<%= "${s}" %>')
$s = Sensitive(1) ;; inline_epp('a<%= $s %>').unwrap
