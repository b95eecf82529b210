package main

import "github.com/go-json-experiment/json/jsontext"

// cardsDefinition has no type, since Swagger 2.0 cannot name a choice of three.
var cardsDefinition = object{
	"description": `Cards, as a list of indices ([0, 1, 2]), text ("333 44"), or a list of texts (["10", "♠J"]). ` +
		"At most 108 entries, or 1,024 bytes of text.",
	"example": "333 44",
}

// bodyExamples work as they are. The one that the UI would put together from every
// field does not, since fields such as seed and deal exclude each other.
var bodyExamples = map[string]string{
	"NewGame":         `{"rules": "one-deck", "seats": [{"name": "Ann"}, {"bot": "easy"}, {"bot": "easy"}]}`,
	"NewPlayer":       `{"name": "Ann", "password": "correct horse battery"}`,
	"NewTournament":   `{"format": "duel", "rules": "one-deck", "boards": 10, "entrants": [{"name": "Ann"}, {"bot": "easy"}]}`,
	"NewMove":         `{"action": "bid", "bid": 3}`,
	"NewFork":         `{"step": 4}`,
	"ValidateRequest": `{"rules": "one-deck", "cards": "99", "against": "JJ"}`,
	"PlaysRequest":    `{"rules": "one-deck", "hand": "33 44 55 99 JJ KKK", "against": "88"}`,
	"HandRequest":     `{"rules": "one-deck", "hand": "33 44 55 99 JJ KKK"}`,
	"KnownPosition":   `{"rules": "one-deck", "seat": 1, "hand": "345678 99 TJQ KKK A22", "kitty": "37R", "landlord": 0, "moves": [{"action": "play", "cards": "44"}]}`,
	"Endgame":         `{"rules": "one-deck", "hands": ["3455KK", "345522"]}`,
}

func fixDefinitions(definitions object) {
	for _, definition := range definitions {
		properties, _ := definition.(object)["properties"].(object)
		for _, property := range properties {
			fixProperty(property.(object))
		}
	}
	for name, example := range bodyExamples {
		definitions[name].(object)["example"] = jsontext.Value(example)
	}
	definitions["Cards"] = cardsDefinition
}

// fixProperty spends the markers that the Go fields carry in their extensions tag.
func fixProperty(property object) {
	if property["x-nullable-items"] != nil {
		delete(property, "x-nullable-items")
		property["items"].(object)["x-nullable"] = true
	}
	if property["x-cards"] != nil {
		delete(property, "x-cards")
		if cards := (object{"$ref": "#/definitions/Cards"}); property["type"] == "array" {
			property["items"] = cards
		} else {
			delete(property, "type")
			property["allOf"] = []any{cards}
		}
	}
}
