package main

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"net/url"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/doudizhu/doudizhu/internal/platform/limit"
)

const shortestKey = 16

type serveOptions struct {
	addr                            string
	logLevel                        slog.Level
	logFormat                       string
	abandonAfter                    time.Duration
	workers, backlog                int
	limits                          limit.Config
	headerTimeout, bodyTimeout      time.Duration
	proxies, origins                []string
	proxyNetworks                   []netip.Prefix // proxies, once clean has read them
	operatorKey                     string
	requireKey, rateSharedAddresses bool
}

func (o *serveOptions) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&o.addr, "addr", "127.0.0.1:8080", "the address to listen on")
	flags.TextVar(&o.logLevel, "log-level", slog.LevelInfo, "info (which logs every request), warn or error")
	flags.StringVar(&o.logFormat, "log-format", "text", "text or json")
	flags.DurationVar(&o.abandonAfter, "abandon-after", 30*24*time.Hour, "how long a game may go without a move")
	flags.IntVar(&o.workers, "workers", max(1, runtime.GOMAXPROCS(0)/2), "the most cores for bots, and as many for analysis and for passwords")
	flags.IntVar(&o.backlog, "backlog", 32, "how many requests may wait for a worker before the rest get 503")

	flags.IntVar(&o.limits.RequestsPerSecond, "limit-requests", 50, "requests a second for each client; 0 for no limit")
	flags.IntVar(&o.limits.GamesPerMinute, "limit-games", 30, "games made a minute for each client; 0 for no limit")
	flags.IntVar(&o.limits.PlayersPerHour, "limit-players", 60, "guests and accounts made an hour for each client; 0 for no limit")
	flags.IntVar(&o.limits.Streams, "limit-streams", 128, "open streams and long polls for each client; 0 for no limit")
	flags.DurationVar(&o.limits.CPUPerMinute, "limit-cpu", 15*time.Second, "computing time a minute for each client; 0 for no limit")
	flags.BoolVar(&o.limits.Loopback, "limit-loopback", false, "apply the limits to clients on this machine too")
	flags.DurationVar(&o.headerTimeout, "header-timeout", 10*time.Second, "how long a request's headers may take to arrive")
	flags.DurationVar(&o.bodyTimeout, "body-timeout", 30*time.Second, "how long a whole request may take to arrive")

	flags.StringSliceVar(&o.proxies, "trusted-proxies", nil, "addresses or networks whose X-Forwarded-For is believed")
	flags.StringSliceVar(&o.origins, "cors-origins", nil, "origins whose pages may call the API, or *")
	flags.StringVar(&o.operatorKey, "api-key", "", "the operator's key, of 16 characters or more; prefer DOUDIZHU_API_KEY")
	flags.BoolVar(&o.requireKey, "require-key", false, "let only holders of the operator's key make games")
	flags.BoolVar(&o.rateSharedAddresses, "rate-shared-addresses", false, "let players at one address meet in rated games")
}

// clean tidies the options that people type, and refuses those that cannot work.
func (o *serveOptions) clean() error {
	o.logFormat, o.operatorKey = strings.ToLower(strings.TrimSpace(o.logFormat)), strings.TrimSpace(o.operatorKey)
	switch {
	case o.logFormat != "text" && o.logFormat != "json":
		return errors.New("--log-format must be text or json")
	case o.abandonAfter < time.Second:
		return errors.New("--abandon-after must be at least 1s")
	case o.workers < 1:
		return errors.New("--workers must be at least 1")
	case min(o.backlog, o.limits.RequestsPerSecond, o.limits.GamesPerMinute, o.limits.PlayersPerHour, o.limits.Streams) < 0 || o.limits.CPUPerMinute < 0:
		return errors.New("--backlog and the --limit flags cannot be negative")
	case o.headerTimeout <= 0 || o.bodyTimeout <= 0:
		return errors.New("--header-timeout and --body-timeout must be above 0")
	case o.operatorKey != "" && len(o.operatorKey) < shortestKey:
		return fmt.Errorf("--api-key needs at least %d characters", shortestKey)
	case o.requireKey && o.operatorKey == "":
		return errors.New("--require-key needs an --api-key")
	}
	for i, origin := range o.origins {
		o.origins[i] = strings.TrimSuffix(strings.TrimSpace(origin), "/")
		if parsed, err := url.Parse(o.origins[i]); o.origins[i] != "*" && (err != nil || parsed.Host == "" || parsed.Path != "") {
			return fmt.Errorf("--cors-origins takes * or origins such as https://example.org, not %q", origin)
		}
	}
	for _, proxy := range o.proxies {
		network, err := netip.ParsePrefix(strings.TrimSpace(proxy))
		if addr, addrErr := netip.ParseAddr(strings.TrimSpace(proxy)); addrErr == nil {
			network, err = addr.Prefix(addr.BitLen())
		}
		if err != nil {
			return fmt.Errorf("--trusted-proxies takes addresses or networks such as 10.0.0.0/8, not %q", proxy)
		}
		o.proxyNetworks = append(o.proxyNetworks, network)
	}
	return nil
}

func (o *serveOptions) logger(out io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: o.logLevel}
	if o.logFormat == "json" {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}
