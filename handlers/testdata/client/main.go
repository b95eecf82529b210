// This program plays a whole game through a client generated from the Swagger
// description. A test puts that client beside it.
package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	ctx, client := context.Background(), must(NewClientWithResponses(os.Args[1]))
	game := must(client.CreateGameWithResponse(ctx, nil, NewGame{BotPauseMs: new(0)})).JSON201
	for turn := game.Turn; turn != nil; {
		asSeat := func(_ context.Context, request *http.Request) error {
			request.Header.Set("Authorization", "Bearer "+*game.Tokens[*turn])
			return nil
		}
		legal := must(client.ListLegalMovesWithResponse(ctx, game.Id, nil, asSeat)).JSON200.Data[0]
		move := NewMove{Action: legal.Action, Bid: legal.Bid, Cards: new(Cards), Seq: &legal.Seq}
		must(0, move.Cards.FromCards0(legal.Cards))
		turn = must(client.MakeMoveWithResponse(ctx, game.Id, nil, move, asSeat)).JSON200.Turn
	}
	record := must(client.GetRecordWithResponse(ctx, game.Id, nil)).JSON200
	fmt.Println(record.Result.Reason, must(client.VerifyReplayWithResponse(ctx, game.Id)).JSON200.Ok)
}
