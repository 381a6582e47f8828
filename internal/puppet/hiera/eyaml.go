package hiera

import (
	"crypto"
	"crypto/x509"
	"encoding/asn1"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math/big"
	"strings"

	"github.com/smallstep/pkcs7"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
)

// A keySource says where the private key of a level is. The key is read on first use,
// so that a level whose secrets nginx does not need can go without it.
type keySource struct {
	dir      string
	file     *value.Value
	variable string
}

func (d *Data) privateKey(k *keySource) (crypto.PrivateKey, error) {
	var text []byte
	if d.Getenv != nil && k.variable != "" {
		text = []byte(d.Getenv(k.variable))
	}
	switch {
	case len(text) > 0:
	case k.file.IsScalar():
		var err error
		if text, err = fs.ReadFile(d.Files.FS, fsutil.Resolve(k.dir, d.Locate(d.interpolate(k.file).Text))); err != nil {
			return nil, err
		}
	case k.variable != "":
		return nil, fmt.Errorf("the environment variable %s is not set", k.variable)
	default:
		return nil, errors.New("hiera.yaml gives this level no pkcs7_private_key")
	}
	block, _ := pem.Decode(text)
	switch {
	case block == nil:
		return nil, errors.New("the private key is not in PEM form")
	case block.Type == "RSA PRIVATE KEY":
		return x509.ParsePKCS1PrivateKey(block.Bytes)
	}
	return x509.ParsePKCS8PrivateKey(block.Bytes)
}

// open returns the text of "PKCS7,BASE64".
func (d *Data) open(sealed string, k *keySource) (string, error) {
	sealed = strings.Join(strings.Fields(sealed), "")
	if d.Placeholders {
		return fmt.Sprintf("placeholder-%08x", crc32.ChecksumIEEE([]byte(sealed))), nil
	}
	method, encoded, named := strings.Cut(sealed, ",")
	if !named {
		method, encoded = "PKCS7", sealed
	}
	if method != "PKCS7" {
		return "", fmt.Errorf("the method %q is not supported, only PKCS7", method)
	}
	key, err := d.privateKey(k)
	if err != nil {
		return "", err
	}
	der, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return "", err
	}
	return unseal(der, key)
}

// recipientOf returns as much of a certificate as a message names its recipient by.
// The library asks for one, where eyaml needs only the private key.
func recipientOf(der []byte) (*x509.Certificate, error) {
	var message struct {
		Type     asn1.ObjectIdentifier
		Envelope struct {
			Version    int
			Recipients []struct {
				Version int
				ID      struct {
					Issuer asn1.RawValue
					Serial *big.Int
				}
			} `asn1:"set"`
		} `asn1:"explicit,tag:0"`
	}
	if _, err := asn1.Unmarshal(der, &message); err != nil || len(message.Envelope.Recipients) == 0 {
		return nil, errDamaged
	}
	id := message.Envelope.Recipients[0].ID
	return &x509.Certificate{RawIssuer: id.Issuer.FullBytes, SerialNumber: id.Serial}, nil
}

var errDamaged = errors.New("it is damaged")

func unseal(der []byte, key crypto.PrivateKey) (text string, err error) {
	defer func() { // the library trusts the lengths within a message
		if recover() != nil {
			err = errDamaged
		}
	}()
	message, err := pkcs7.Parse(der)
	if err != nil {
		return "", err
	}
	certificate, err := recipientOf(der)
	if err != nil {
		return "", err
	}
	plain, err := message.Decrypt(certificate, key)
	return string(plain), err
}

// decrypt returns a scalar with each ENC[…] in it decrypted.
func (d *Data) decrypt(v *value.Value, keys *keySource) *value.Value {
	if !v.Is(value.String) || !strings.Contains(v.Text, "ENC[") {
		return v
	}
	if keys == nil {
		return withProblem(v.Text, value.Problem{
			Code: report.Secret, Pos: v.Pos, Warning: true, Refusal: true, Message: report.Textf("this value is encrypted, and is written as it stands"),
			Hint: "Read its file through --hiera, at a level with lookup_key: eyaml_lookup_key.",
		}, nil)
	}
	var text strings.Builder
	rest := v.Text
	for {
		before, after, opened := strings.Cut(rest, "ENC[")
		sealed, after, closed := strings.Cut(after, "]")
		if !opened || !closed {
			break
		}
		plain, err := d.open(sealed, keys)
		if err != nil {
			return value.NewUnknown(value.Problem{
				Code: report.Secret, Pos: v.Pos, Message: report.Textf("cannot decrypt this value: %v", err),
				Hint: "To check the configuration without the key, add --placeholder-secrets.",
			})
		}
		d.report.Secrets.Add(plain)
		text.WriteString(before + plain)
		rest = after
	}
	text.WriteString(rest)
	return &value.Value{Kind: value.String, Text: strings.TrimSuffix(text.String(), "\n"), Pos: v.Pos, Taint: &value.Taint{Secret: true}}
}
