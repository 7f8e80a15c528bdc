package db_test

import (
	"context"
	"fmt"
	"os"

	"github.com/kiosque/kiosque/db"
)

func ExampleOpen() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	// With no URL, PostgreSQL runs in dir until its last user closes it.
	ctx := context.Background()
	database, err := db.Open(ctx, db.Config{DataDir: dir})
	if err != nil {
		panic(err)
	}
	defer func() { _ = database.Close() }()

	var word string
	if err := database.Bun().NewRaw("SELECT lower(?)", "ÉDITION").Scan(ctx, &word); err != nil {
		panic(err)
	}
	fmt.Println(word)
	// Output: édition
}
