// Package accountdb stores editors' accounts, sessions and tokens.
package accountdb
