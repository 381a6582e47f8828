package parity

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
)

func TestDecryptsWhatEyamlEncrypts(t *testing.T) {
	need(t, "hiera-eyaml", "eyaml", "version")
	t.Chdir(t.TempDir())
	run(t, nil, "eyaml", "createkeys")
	require.NoError(t, os.WriteFile("secrets.eyaml", run(t, nil, "eyaml", "encrypt", "-l", "key", "-o", "block", "-s", "open sesame"), 0o600))
	require.NoError(t, os.WriteFile("hiera.yaml", []byte(`
version: 5
hierarchy:
  - name: Secrets
    datadir: .
    path: secrets.eyaml
    lookup_key: eyaml_lookup_key
    options: {pkcs7_private_key: keys/private_key.pkcs7.pem, pkcs7_public_key: keys/public_key.pkcs7.pem}
`), 0o600))
	datum, err := nginxgen.Lookup(nginxgen.Input{Hiera: "hiera.yaml"}, "key")
	require.NoError(t, err)
	assert.JSONEq(t, `"open sesame"`, string(datum.JSON(nginxgen.DatumOptions{ShowSecrets: true})))
}
