// Package parity holds only tests. They put the same questions to nginxgen and to
// real Puppet, and compare the answers.
//
// They need Debian's puppet-agent, ruby-deep-merge, hiera-eyaml and
// puppet-module-puppetlabs-stdlib. Without those they are skipped, unless the
// variable CI is set.
package parity
