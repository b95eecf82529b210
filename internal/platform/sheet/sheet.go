// Package sheet writes CSV for spreadsheets.
package sheet

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strconv"
)

// CSV starts with a byte-order mark, without which Excel garbles Chinese names.
func CSV(rows [][]string) []byte {
	text := bytes.NewBufferString("\uFEFF")
	table := csv.NewWriter(text)
	table.UseCRLF = true
	_ = table.WriteAll(rows) // a buffer cannot fail
	return text.Bytes()
}

// A cell also starts after a semicolon, where that is the spreadsheet's separator.
// Chinese and Japanese spreadsheets take the full-width signs too.
var formulaStart = regexp.MustCompile(`(^|;)([\pZ\pC"]*[-=+@－＝＋＠])`)

// Text puts an apostrophe before whatever a spreadsheet could run as a formula.
func Text(name string) string { return formulaStart.ReplaceAllString(name, "$1'$2") }

// Decimal is empty for nil.
func Decimal(number *float64) string {
	if number == nil {
		return ""
	}
	return strconv.FormatFloat(*number, 'f', 4, 64)
}
