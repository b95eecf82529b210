package replay

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
)

// Each form has the cards, any wild ones that are named again, and the reading.
var readingForms = []*regexp.Regexp{
	regexp.MustCompile(`^([^(\[【]+?)() ?(?:` + beforeReading + `)(.*)$`),
	regexp.MustCompile(`^(.+?) ?[(\[【](?:(.*?)(?:` + beforeReading + `))?([^(\[【]*)[)\]】]$`),
}

// typedReading is a play such as 4567T=34567, 4567T(34567) or 4567T(T当3).
type typedReading struct {
	cards, as engine.Selection
	wilds     *engine.Selection // nil unless they are named again; empty if only as 癞子
}

func cutReading(text string) (read typedReading, found bool) {
	for _, form := range readingForms {
		parts := form.FindStringSubmatch(text)
		if parts == nil {
			continue
		}
		var errs [3]error
		if parts[2] != "" {
			if read.wilds = new(engine.Selection); headerKeys[squeeze(parts[2])] != "wild" {
				*read.wilds, errs[1] = engine.ParseCardList(parts[2])
			}
		}
		read.cards, errs[0] = engine.ParseCardList(parts[1])
		if read.as, errs[2] = engine.ParseCards(parts[3]); cmp.Or(errs[:]...) == nil && read.as.Len() > 0 {
			return read, true
		}
	}
	return typedReading{}, false
}

func hasReading(text string) bool {
	_, found := cutReading(text)
	return found
}

// cutBomb reads cards that are called a bomb, such as 99TT软炸. The grade is "" if the word names none.
func cutBomb(text string) (cards engine.Selection, grade engine.BombGrade, found bool) {
	parts := bombWord.FindStringSubmatch(text)
	if parts == nil {
		return cards, "", false
	}
	for group, name := range bombWord.SubexpNames() {
		if parts[group] != "" {
			grade = engine.BombGrade(name)
		}
	}
	cards, err := engine.ParseCardList(strings.Replace(text, parts[0], " ", 1))
	return cards, grade, err == nil && cards.Len() > 0
}

// wildHeader is what a header such as "Wild: T" or "Wild: no" says.
type wildHeader struct {
	isWild bool
	rank   *int
}

func readWildHeader(word string) (wildHeader, error) {
	if isWild, found := truthWords[word]; found {
		return wildHeader{isWild: isWild}, nil
	}
	rules := engine.OneDeck()
	if named, err := engine.ParseCardList(word); err == nil && named.Len() == 1 {
		cards, _ := rules.FromPack(named)
		for card := range cards.All() {
			if rank := rules.RankOf(card); rank <= engine.Two {
				return wildHeader{true, new(int(rank))}, nil
			}
		}
	}
	return wildHeader{}, refuse("not_a_wild_rank", "given", word)
}

// settleRules joins what the headers say of the rules, before seats and moves are read by them.
func (d *draft) settleRules() error {
	if header := d.wildHeader; header != nil {
		if valueOr(d.Options.Wild, header.isWild) != header.isWild {
			return onLine(d.lines[lineOf("wild")], fault("options", "wild_header_misfits"))
		}
		d.Options.Wild, d.Deal.WildRank = &header.isWild, header.rank
	}
	if d.Preset == "" {
		if valueOr(d.Options.Wild, false) {
			d.Rules = cmp.Or(d.Rules, engine.OneDeck().Name())
		}
		return nil
	}
	rules, err := d.rules()
	if err != nil {
		return d.placeFault(err, nil)
	}
	d.Rules, d.Options = rules.Name(), rules.Options()
	return nil
}

// withReading adds to the cards of a play that has a wild one what they were read as.
func withReading(cards string, move Move, rules engine.Rules, wildRank *engine.Rank) string {
	for _, index := range move.Cards {
		if wildRank != nil && move.Play != nil && rules.RankOf(engine.Card(index)) == *wildRank {
			return cards + "=" + move.Play.Text
		}
	}
	return cards
}
