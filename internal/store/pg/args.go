package pg

import (
	"context"
	"sync"

	"github.com/jackc/pgx/v5"
)

// Args are a statement's arguments, which it names as @name. One that is missing or unused is an error.
//
// PostgreSQL plans a prepared statement anew at each run while the values make it look cheaper.
// Statements that run at every poll write such a value as (SELECT @name), which hides it.
type Args = pgx.StrictNamedArgs

// prepared has pgx keep a statement, which by default it does not, since those that bun builds all differ.
func prepared(args Args) []any { return []any{pgx.QueryExecModeCacheStatement, numberedOnce(args)} }

// numbered is a statement whose arguments are written $1, $2 and so on, with their names in that order.
type numbered struct {
	sql   string
	names []string
}

// statements maps each statement's text to its numbered form. No text holds a value, so they are few.
var statements sync.Map

// numberedOnce is Args, without the cost of reading a statement's text at each run.
type numberedOnce Args

// RewriteQuery implements pgx.QueryRewriter.
func (args numberedOnce) RewriteQuery(ctx context.Context, conn *pgx.Conn, query string, _ []any) (string, []any, error) {
	if known, ok := statements.Load(query); ok {
		statement, _ := known.(numbered)
		if values, ok := args.inOrder(statement.names); ok {
			return statement.sql, values, nil
		}
	}
	// Given each name as its own value, pgx returns their order, or says which is missing or unused.
	selfNamed := make(Args, len(args))
	for name := range args {
		selfNamed[name] = name
	}
	sql, order, err := selfNamed.RewriteQuery(ctx, conn, query, nil)
	if err != nil {
		return "", nil, err
	}
	statement := numbered{sql: sql, names: make([]string, len(order))}
	for i, name := range order {
		statement.names[i], _ = name.(string)
	}
	statements.Store(query, statement)
	values, _ := args.inOrder(statement.names)
	return sql, values, nil
}

// inOrder returns the values of some names, and reports whether those are exactly the arguments' names.
func (args numberedOnce) inOrder(names []string) ([]any, bool) {
	values := make([]any, len(names))
	for i, name := range names {
		value, ok := args[name]
		if !ok {
			return nil, false
		}
		values[i] = value
	}
	return values, len(args) == len(names)
}
