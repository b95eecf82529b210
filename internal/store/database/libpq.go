package database

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// unbuiltOptions are libpq's options that pgx lacks, with the values that are safe to
// ignore. Any other value asks for a protection that would silently be missing.
var unbuiltOptions = map[string][]string{
	"gssencmode": {"disable", "prefer"}, "gsslib": {"gssapi"}, "gssdelegation": {"0"},
	"sslcompression": {"0", "1"}, "requiressl": {"0"}, "load_balance_hosts": {"disable", "random"},
	"replication": {"0", "false", "off", "no"}, "sslcrl": nil, "sslcrldir": nil, "requirepeer": nil,
}

var tlsVersions = map[string]uint16{
	"tlsv1": tls.VersionTLS10, "tlsv1.1": tls.VersionTLS11, "tlsv1.2": tls.VersionTLS12, "tlsv1.3": tls.VersionTLS13,
}

// libpqOptions acts on those that pgx does not know, and would send to PostgreSQL as settings.
type libpqOptions struct{ *pgconn.Config }

func (o libpqOptions) apply() error {
	for name, harmless := range unbuiltOptions {
		if value := o.take(name); value != "" && !slices.Contains(harmless, value) {
			return fmt.Errorf("%s=%s is not supported", name, value)
		}
	}
	o.RuntimeParams["application_name"] = cmp.Or(o.take("application_name"), o.take("fallback_application_name"))
	if o.RuntimeParams["client_encoding"] == "auto" {
		o.RuntimeParams["client_encoding"] = "UTF8"
	}
	return errors.Join(o.applyTCP(), o.applyTLSVersions(), o.applyHostAddresses())
}

func (o libpqOptions) take(name string) string {
	defer delete(o.RuntimeParams, name)
	return o.RuntimeParams[name]
}

// hosts has a host twice if it is tried with and without TLS.
func (o libpqOptions) hosts() []*pgconn.FallbackConfig {
	return append([]*pgconn.FallbackConfig{{Host: o.Host, Port: o.Port, TLSConfig: o.TLSConfig}}, o.Fallbacks...)
}

func (o libpqOptions) applyTCP() (err error) {
	number := func(name, otherwise string) int {
		value, malformed := strconv.Atoi(cmp.Or(o.take(name), otherwise))
		if malformed != nil {
			err = fmt.Errorf("%s must be a whole number", name)
		}
		return max(value, 0)
	}
	dialer := &net.Dialer{
		KeepAlive: -1, // so that KeepAliveConfig alone decides
		KeepAliveConfig: net.KeepAliveConfig{
			Enable: number("keepalives", "1") != 0, Count: number("keepalives_count", "0"),
			Idle:     time.Duration(number("keepalives_idle", "0")) * time.Second,
			Interval: time.Duration(number("keepalives_interval", "0")) * time.Second,
		},
		Control: tcpUserTimeout(number("tcp_user_timeout", "0")),
	}
	o.DialFunc = dialer.DialContext
	return err
}

func (o libpqOptions) applyTLSVersions() (err error) {
	version := func(name string) uint16 {
		given := strings.ToLower(o.take(name))
		if given != "" && tlsVersions[given] == 0 {
			err = fmt.Errorf("%s must be TLSv1, TLSv1.1, TLSv1.2 or TLSv1.3", name)
		}
		return tlsVersions[given]
	}
	oldest, newest := version("ssl_min_protocol_version"), version("ssl_max_protocol_version")
	for _, host := range o.hosts() {
		if host.TLSConfig != nil {
			host.TLSConfig.MinVersion, host.TLSConfig.MaxVersion = oldest, newest
		}
	}
	return err
}

// applyHostAddresses has hostaddr stand in for looking each host up. Its name still counts for TLS.
func (o libpqOptions) applyHostAddresses() error {
	list := o.take("hostaddr")
	if list == "" {
		return nil
	}
	addresses := strings.Split(list, ",")
	hosts := slices.CompactFunc(o.hosts(), func(a, b *pgconn.FallbackConfig) bool { return a.Host == b.Host && a.Port == b.Port })
	if len(hosts) > 1 && len(hosts) != len(addresses) {
		return errors.New("hostaddr needs one address for each host")
	}
	addressesOf, lookUp := map[string][]string{}, o.LookupFunc
	for i, address := range addresses {
		if address == "" {
			continue
		}
		if _, err := netip.ParseAddr(address); err != nil {
			return errors.New("hostaddr takes IP addresses")
		}
		host := hosts[i%len(hosts)].Host
		addressesOf[host] = append(addressesOf[host], address)
	}
	o.LookupFunc = func(ctx context.Context, host string) ([]string, error) {
		if given := addressesOf[host]; given != nil {
			return given, nil
		}
		return lookUp(ctx, host)
	}
	return nil
}
