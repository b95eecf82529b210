// Command quickbot is a Botzone program that keeps running and answers at once, for
// benchmarks. It plays single cards, and never bids.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/go-json-experiment/json"
)

type request struct {
	Requests   []request `json:"requests"`
	Own        []int     `json:"own"`
	PublicCard []int     `json:"publiccard"`
	History    [][]int   `json:"history"`
}

func main() {
	var hand []int
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var asked request
		if err := json.Unmarshal(lines.Bytes(), &asked); err != nil {
			log.Fatal(err)
		}
		if asked.Requests != nil {
			asked = asked.Requests[len(asked.Requests)-1]
		}
		response := "0"
		if asked.History != nil {
			response, hand = play(asked, hand)
		}
		fmt.Printf("{\"response\":%s}\n>>>BOTZONE_REQUEST_KEEP_RUNNING<<<\n", response)
	}
}

func play(asked request, hand []int) (response string, left []int) {
	toBeat := asked.History[1]
	if len(toBeat) == 0 {
		toBeat = asked.History[0]
	}
	if asked.Own != nil {
		if hand = asked.Own; len(toBeat) == 0 {
			hand = append(hand, asked.PublicCard...)
		}
		hand = slices.Compact(slices.Sorted(slices.Values(hand)))
	}
	for i, card := range hand {
		if len(toBeat) == 0 || len(toBeat) == 1 && rank(card) > rank(toBeat[0]) {
			return fmt.Sprintf("[%d]", card), slices.Delete(hand, i, i+1)
		}
	}
	return "[]", hand
}

func rank(card int) int { return max(card/4, card-39) }
