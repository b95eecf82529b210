package phrase

import (
	"embed"
	"fmt"
	"strings"
	"sync"
	"text/template"
)

// Language names a catalogue.
type Language string

// The languages, by their tags.
const (
	English Language = "en"
	Chinese Language = "zh"
)

// Languages are those that have a catalogue.
var Languages = []Language{English, Chinese}

//go:embed *.tmpl
var files embed.FS

var catalogues = map[Language]func() *template.Template{English: load(English), Chinese: load(Chinese)}

func load(language Language) func() *template.Template {
	return sync.OnceValue(func() *template.Template {
		catalogue := template.New("")
		term := func(group, value string) string {
			if found := catalogue.Lookup(group + "." + value); found != nil {
				return found.Root.String()
			}
			return value
		}
		spellCards := func(letters string) string {
			ranks := strings.Split(letters, "")
			for i, rank := range ranks {
				ranks[i] = term("rank", rank)
			}
			return strings.Join(ranks, " ")
		}
		return template.Must(catalogue.Funcs(template.FuncMap{
			"term": term, "cards": spellCards, "join": strings.Join, "split": strings.Split,
			"quote": func(text string) string { return fmt.Sprintf("%.40q", text) },
		}).Option("missingkey=error").ParseFS(files, string(language)+".tmpl"))
	})
}

// In returns the sentence, or the bare reason if the params do not fit it.
func (p Phrase) In(language Language) string {
	var text strings.Builder
	if err := catalogues[language]().ExecuteTemplate(&text, string(p.Reason), p.Params); err != nil {
		return string(p.Reason)
	}
	return text.String()
}
