package schema

import (
	"fmt"
	"time"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// A Switch is on or off.
type Switch bool

// The two values of a Switch.
const On, Off Switch = true, false

func (s Switch) String() string {
	if s {
		return "on"
	}
	return "off"
}

// A Time is a span as nginx spells it, such as 30s or 1h30m.
type Time string

// Duration returns d as a Time, in the largest unit that holds it to the millisecond.
func Duration(d time.Duration) Time {
	return Time(inLargestUnit(d.Milliseconds(), []unit{{"h", 3_600_000}, {"m", 60_000}, {"s", 1000}}, "ms"))
}

// A Size is a number of bytes as nginx spells it, such as 512k or 10m.
type Size string

// Bytes returns n as a Size.
func Bytes(n int64) Size { return Size(inLargestUnit(n, []unit{{"m", 1 << 20}, {"k", 1 << 10}}, "")) }

type unit struct {
	suffix string
	size   int64
}

func inLargestUnit(n int64, units []unit, smallest string) string {
	for _, u := range units {
		if n != 0 && n%u.size == 0 {
			return fmt.Sprint(n/u.size, u.suffix)
		}
	}
	return fmt.Sprint(n, smallest)
}

// A FileMode is permissions as Puppet spells them, such as 0640 or u=rw,g=r.
type FileMode string

// Ensure says whether a declaration is written.
type Ensure string

// The values of Ensure.
const Present, Absent Ensure = "present", "absent"

// A Context is the top block that a declaration serves.
type Context string

// The values of Context.
const HTTP, Stream Context = "http", "stream"

// A LogLevel is the mildest that an error log records.
type LogLevel string

// The levels, the mildest first.
const (
	LogDebug  LogLevel = "debug"
	LogInfo   LogLevel = "info"
	LogNotice LogLevel = "notice"
	LogWarn   LogLevel = "warn"
	LogError  LogLevel = "error"
	LogCrit   LogLevel = "crit"
	LogAlert  LogLevel = "alert"
	LogEmerg  LogLevel = "emerg"
)

// Satisfy says whether a client must pass all of a block's guards, or any one.
type Satisfy string

// The values of Satisfy.
const SatisfyAll, SatisfyAny Satisfy = "all", "any"

// A Verification says whether a client must show a certificate.
type Verification string

// The values of Verification.
const (
	VerifyOn           Verification = "on"
	VerifyOff          Verification = "off"
	VerifyOptional     Verification = "optional"
	VerifyOptionalNoCA Verification = "optional_no_ca"
)

// An Eagerness says when nginx does something: never, where it judges that fit, or always.
type Eagerness string

// The values of Eagerness.
const Never, WhereFit, Always Eagerness = "off", "on", "always"

// An HTTPVersion is one of HTTP/1.
type HTTPVersion string

// The values of HTTPVersion.
const HTTP10, HTTP11 HTTPVersion = "1.0", "1.1"

// A ListingFormat is that of a directory's listing.
type ListingFormat string

// The values of ListingFormat.
const ListHTML, ListXML, ListJSON, ListJSONP ListingFormat = "html", "xml", "json", "jsonp"

// A MemberState takes a member out of use.
type MemberState string

// The values of MemberState.
const Down, Drain MemberState = "down", "drain"

// A MailProtocol is what a mail host speaks.
type MailProtocol string

// The values of MailProtocol.
const IMAP, POP3, Sieve, SMTP MailProtocol = "imap", "pop3", "sieve", "smtp"

// StartTLS says whether a mail client may, or must, switch to TLS.
type StartTLS string

// The values of StartTLS.
const StartTLSOff, StartTLSOn, StartTLSOnly StartTLS = "off", "on", "only"

func (s Switch) encode(at source.Pos) *value.Value { return value.NewString(s.String(), at) }
