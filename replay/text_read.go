package replay

import (
	"strconv"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
)

// readText reads the form of [Record.Text], and the same with less in it, as people
// type it. If another record follows, the last lines may be its title.
func (d *draft) readText(lines []string, firstLine int, followed bool) error {
	d.lines = map[string]int{}
	var (
		layout    layout
		seats     seatHeaders
		moveLines []int
	)
	for i, line := range lines {
		if isBlank(line) {
			continue
		}
		if found, isHeader := layout.read(line); !isHeader {
			moveLines = append(moveLines, i)
		} else if err := d.readHeader(found, firstLine+i, &seats); err != nil {
			return onLine(firstLine+i, err)
		}
	}
	if err := d.settleRules(); err != nil {
		return err
	}
	if err := d.seat(&seats); err != nil {
		return err
	}
	d.mayOmitPasses = d.Format == nil
	moves := moveReader{draft: d}
	for n, i := range moveLines {
		read := len(d.Moves)
		err := moves.readLine(withoutComment(lines[i]), firstLine+i)
		isTitle := followed && read > 0 && n >= len(moveLines)-maxTitleLines && isShortLine(lines[i]) && !moves.lineIsLabelled
		switch {
		case err != nil && !isTitle:
			return onLine(firstLine+i, err)
		case err != nil && d.Result.Reason == engine.Abandoned: // any other game would lack its end
			d.warn(firstLine+i, refuse("taken_as_title", "given", lines[i]))
			fallthrough
		case err != nil:
			d.Moves = d.Moves[:read]
		}
	}
	return nil
}

// unquote reads a header's value. Quotes are needed only to keep outer spaces and a #.
func unquote(value string) (string, error) {
	if inner, ok := strings.CutPrefix(value, "“"); ok {
		value = `"` + strings.TrimSuffix(inner, "”") + `"`
	}
	if !strings.HasPrefix(value, `"`) {
		return value, nil
	}
	text, err := strconv.Unquote(value)
	if err != nil {
		return "", refuse("broken_quotes")
	}
	return text, nil
}
