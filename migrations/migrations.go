// Package migrations embeds the numbered SQL that builds the database, one
// folder for each dialect. A released file is never edited: add a new one.
package migrations

import "embed"

// Files holds the migrations, for goose.
//
//go:embed */*.sql
var Files embed.FS
