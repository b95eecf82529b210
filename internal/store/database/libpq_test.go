package database

import (
	"crypto/tls"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachHostHasItsAddressAndKeepsItsNameForTLS(t *testing.T) {
	address, err := Parse("postgres://a.invalid,b.invalid/games?hostaddr=192.0.2.1,2001:db8::2&ssl_min_protocol_version=TLSv1.3")
	require.NoError(t, err)
	var secured []string
	for _, host := range (libpqOptions{&address.connection("", nil).Config}).hosts() {
		if host.TLSConfig != nil {
			found, err := address.postgres.LookupFunc(t.Context(), host.Host)
			require.NoError(t, err)
			secured = append(append(secured, host.TLSConfig.ServerName), found...)
			assert.EqualValues(t, tls.VersionTLS13, host.TLSConfig.MinVersion)
		}
	}
	assert.Equal(t, []string{"a.invalid", "192.0.2.1", "b.invalid", "2001:db8::2"}, secured)

	_, err = Parse("postgres://a.invalid,b.invalid/games?hostaddr=192.0.2.1")
	assert.ErrorContains(t, err, "one address for each host")
}

func TestAnAddressWithoutAHostIsReachedWithTLS(t *testing.T) {
	t.Setenv("PGHOST", "")
	address, err := Parse("postgres:///games?hostaddr=192.0.2.1&sslmode=require")
	require.NoError(t, err)
	found, err := address.postgres.LookupFunc(t.Context(), address.postgres.Host)
	require.NoError(t, err)
	assert.Equal(t, []string{"192.0.2.1"}, found)
	assert.NotNil(t, address.postgres.TLSConfig)
}
