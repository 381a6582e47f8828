package hiera

import (
	"crypto"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/smallstep/pkcs7"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
)

// A keyPair decrypts the values of one level. Its files are read on first use,
// so that a level whose secrets nginx does not need can go without them.
type keyPair struct {
	load func() (tls.Certificate, error)
}

func newKeyPair(files *Files, dir, privateFile, publicFile string) *keyPair {
	return &keyPair{sync.OnceValues(func() (tls.Certificate, error) {
		if privateFile == "" || publicFile == "" {
			return tls.Certificate{}, errors.New("hiera.yaml gives this level no pkcs7_private_key and pkcs7_public_key")
		}
		private, err := fs.ReadFile(files.FS, source.Resolve(dir, privateFile))
		if err != nil {
			return tls.Certificate{}, err
		}
		public, err := fs.ReadFile(files.FS, source.Resolve(dir, publicFile))
		if err != nil {
			return tls.Certificate{}, err
		}
		return tls.X509KeyPair(public, private)
	})}
}

// open returns the text of "PKCS7,BASE64".
func (k *keyPair) open(sealed string) (string, error) {
	method, encoded, named := strings.Cut(sealed, ",")
	if !named {
		method, encoded = "PKCS7", sealed
	}
	if method != "PKCS7" {
		return "", fmt.Errorf("the method %q is not supported, only PKCS7", method)
	}
	pair, err := k.load()
	if err != nil {
		return "", err
	}
	der, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(encoded), ""))
	if err != nil {
		return "", err
	}
	return unseal(der, pair.Leaf, pair.PrivateKey)
}

func unseal(der []byte, certificate *x509.Certificate, key crypto.PrivateKey) (text string, err error) {
	defer func() { // the library trusts the lengths within a message
		if recover() != nil {
			err = errors.New("it is damaged")
		}
	}()
	message, err := pkcs7.Parse(der)
	if err != nil {
		return "", err
	}
	plain, err := message.Decrypt(certificate, key)
	return string(plain), err
}

// decrypt returns a scalar with each ENC[…] in it decrypted.
func (d *Data) decrypt(v *value.Value, keys *keyPair) *value.Value {
	if !v.Is(value.String) || !strings.Contains(v.Text, "ENC[") {
		return v
	}
	if keys == nil {
		return withProblem(v.Text, value.Problem{
			Code: report.Secret, Pos: v.Pos, Warning: true, Message: "this value is encrypted, and is written as it stands",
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
		plain, err := keys.open(sealed)
		if err != nil {
			return unknown(report.Secret, v.Pos, "cannot decrypt this value: %v", err)
		}
		d.report.Secrets.Add(plain)
		text.WriteString(before + plain)
		rest = after
	}
	text.WriteString(rest)
	return &value.Value{Kind: value.String, Text: strings.TrimSuffix(text.String(), "\n"), Pos: v.Pos, Taint: &value.Taint{Secret: true}}
}
