package arena

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/doudizhu/doudizhu/engine"
)

// The limits of a series.
const (
	MinDeals = 2 // an interval needs two
	MaxDeals = 1_000_000
	MaxSeed  = 100 // bytes; the deal's number is added to it
)

// Series is numbered deals that are shuffled from one seed. Without Bidding, the
// first bidder is the landlord at a bid of 1.
type Series struct {
	Rules   engine.Rules
	Deals   int
	Seed    string
	Bidding bool
}

// Heading is how a report names the series that it is about.
type Heading struct {
	Rules   string         `json:"rules"`
	Options engine.Options `json:"options"`
	Bidding bool           `json:"bidding"`
	Seed    string         `json:"seed"`
	Deals   int            `json:"deals"`
}

// Heading describes the series.
func (s *Series) Heading() Heading {
	return Heading{s.Rules.Name(), s.Rules.Options(), s.Bidding, s.Seed, s.Deals}
}

// Check fails, naming the cause, if the series cannot be dealt.
func (s *Series) Check() error {
	switch {
	case s.Deals < MinDeals || s.Deals > MaxDeals:
		return fmt.Errorf("deals must be %d to %d, not %d", MinDeals, MaxDeals, s.Deals)
	case s.Seed == "" || len(s.Seed) > MaxSeed:
		return fmt.Errorf("seed must have 1 to %d bytes, this has %d", MaxSeed, len(s.Seed))
	}
	return engine.Setup{Rules: s.Rules, Seed: s.Seed}.Check()
}

// EachDeal calls work for every deal, on all cores, and stops at its first error.
func (s *Series) EachDeal(ctx context.Context, work func(ctx context.Context, number int, setup engine.Setup) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for number := 0; number < s.Deals && running.Err() == nil; number++ {
		group.Go(func() error {
			seed := s.Seed + "/" + strconv.Itoa(number)
			if err := work(running, number, s.setup(seed)); err != nil {
				return fmt.Errorf("deal %s: %w", seed, err)
			}
			return nil
		})
	}
	err := group.Wait()
	// An interruption comes first, since it causes whatever else then fails.
	return cmp.Or(context.Cause(ctx), err)
}

func (s *Series) setup(seed string) engine.Setup {
	if s.Bidding {
		return engine.Setup{Rules: s.Rules, Seed: seed}
	}
	deal := s.Rules.Shuffle(seed, nil, 0)
	deal.Landlord, deal.Bid, deal.FirstBidder = deal.FirstBidder, 1, 0
	return engine.Setup{Rules: s.Rules, Deal: &deal}
}
